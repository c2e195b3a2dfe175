# The toolchain that ./dev installs where rustup cannot add the wasm target.
channels: [conda-forge]
dependencies: [rust=1.96, rust-std-wasm32-unknown-unknown=1.96]
