#!/bin/sh
# Trunk runs this after each build. It puts wasm-bindgen's script into index.html, and writes
# faultline.html, which has the module in it too.
set -eu
stage=$TRUNK_STAGING_DIR
wasm=$(ls "$stage"/page*.wasm)
glue=$(ls "$stage"/page*.js)
page=$stage/index.html

# The module gets one more set of imports, which second-part.js explains.
sed 's|"./page_bg.js": import0,|& placeholder: SecondPart.placeholders,|' "$glue" > "$stage/glue"
sed "/<script id=\"glue\">/r $stage/glue" "$page" > "$stage/page"
mv "$stage/page" "$page"
rm "$glue" "$stage/glue"

{
  sed -e '/<script id="download">/d' -e '/<script id="module">/,$d' "$page"
  printf '<script id="module">boot("'
  base64 < "$wasm" | tr -d '\n'
  printf '")</script>\n</body>\n</html>\n'
} > "$stage/faultline.html"
