//! The zip that a platform takes: a manifest, and the one-file page.

use std::io::Write;

use miniz_oxide::deflate::compress_to_vec;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

use crate::scenario::markup::escaped;
use crate::scenario::saved::digest;
use crate::scenario::{Anchors, Scenario};

const PAGE: &str = "faultline.html";
/// SCORM's limit on a title, in characters.
const MAX_TITLE: usize = 200;
/// Nearly all of the page is base64, on which a higher level only takes longer.
const COMPRESSION_LEVEL: u8 = 4;

impl Scenario {
    /// This students' copy as a package holds it. It always has a task, and so can be handed in.
    pub fn for_a_package(&self, anchors: Option<Anchors>) -> Self {
        let mut copy = self.clone();
        copy.task.get_or_insert_default().anchors = anchors;
        copy
    }
}

/// The package, given the text of a `page` that opens on the `task`.
pub fn package(task: &Scenario, page: &str) -> Vec<u8> {
    let files = [("imsmanifest.xml", &*manifest(task)), (PAGE, page)];
    zipped(&files).expect("writing to memory does not fail")
}

fn zipped(files: &[(&str, &str)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for &(name, text) in files {
        let file = zip.new_file(name);
        let (mut entry, _) = file
            .compression_method(CompressionMethod::DEFLATE)
            .start()?;
        let bytes = text.as_bytes();
        entry.write_all(&compress_to_vec(bytes, COMPRESSION_LEVEL))?;
        let checksum = rawzip::crc32(bytes);
        entry.finish(DataDescriptorOutput::new(checksum, bytes.len() as u64))?;
    }
    zip.finish()
}

/// The item's identifier never changes, so a platform keeps students' work when a package is replaced.
fn manifest(task: &Scenario) -> String {
    let title: String = task.title.trim().chars().take(MAX_TITLE).collect();
    let title = escaped(if title.is_empty() {
        "Faultline"
    } else {
        &title
    });
    let id = digest(&title);
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="faultline-{id:x}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="task" identifierref="page" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{PAGE}">
      <file href="{PAGE}"/>
    </resource>
  </resources>
</manifest>
"#
    )
}
