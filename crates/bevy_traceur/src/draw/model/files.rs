//! Reads a model and the files that it names, and lends them to the asset server from memory.
//!
//! Left to itself, the server would refuse what lies outside the assets folder, miss an extension in
//! capitals, and follow any address in the file.

use std::path::{Path, PathBuf};

use bevy::{
    asset::{AssetPath, io::embedded::EmbeddedAssetRegistry},
    gltf::gltf::Gltf,
    platform::collections::HashMap,
    prelude::*,
};
use percent_encoding::percent_decode_str;
use traceur::{
    level::local_path,
    motion::file::{self, FileError, Source},
};

/// The models that the level has named.
#[derive(Resource, Default)]
pub struct Models {
    /// None for a file that was refused.
    scenes: HashMap<PathBuf, Option<Handle<WorldAsset>>>,
    lent: Vec<PathBuf>,
    /// Each reading has a folder of its own, so that the server never gives an older one.
    readings: u64,
}

/// Has the next level read its models afresh.
pub fn forget(mut models: ResMut<Models>, memory: Res<EmbeddedAssetRegistry>) {
    models.scenes.clear();
    for path in models.lent.drain(..) {
        memory.remove_asset(&path);
    }
}

impl Models {
    /// The first scene of a glTF file. One that cannot be used is logged once.
    pub(super) fn scene(
        &mut self,
        path: PathBuf,
        server: &AssetServer,
        memory: &EmbeddedAssetRegistry,
    ) -> Option<Handle<WorldAsset>> {
        let scene = self.scenes.entry(path).or_insert_with_key(|path| {
            self.readings += 1;
            let files = read(path, self.readings).inspect_err(|error| error!("{error}"));
            let files = files.ok()?;
            let model = AssetPath::from(files[0].0.clone()).with_source("embedded");
            for (name, bytes) in files {
                memory.insert_asset(name.clone(), &name, bytes);
                self.lent.push(name);
            }
            Some(server.load(GltfAssetLabel::Scene(0).from_asset(model)))
        });
        scene.clone()
    }
}

/// The model and then its buffers and images, each under the name that the server will ask for.
fn read(path: &Path, reading: u64) -> Result<Vec<(PathBuf, Vec<u8>)>, FileError> {
    let refusal = |cause: String| FileError::new(path.display().to_string(), cause);
    let mut bytes = file::read(path)?;
    if !bytes.starts_with(b"glTF") {
        bytes = Source::decode("", &bytes).text.into_bytes();
    }
    let names = named_files(&bytes).map_err(refusal)?;
    // Deep enough that no name climbs out of the reading's folder.
    let depth = names.iter().map(|name| name.matches("..").count()).max();
    let folders = "within/".repeat(depth.unwrap_or(0));
    let model = AssetPath::from(format!("traceur/models/{reading}/{folders}model.gltf"));
    let mut files = vec![(model.path().to_owned(), bytes)];
    for name in names {
        let beside = path.with_file_name(local_path(&name).map_err(refusal)?);
        let asked = model.resolve_embed_str(&name);
        let asked = asked.map_err(|error| refusal(error.to_string()))?;
        if files.iter().all(|file| file.0 != asked.path()) {
            files.push((asked.path().to_owned(), file::read(&beside)?));
        }
    }
    Ok(files)
}

fn named_files(model: &[u8]) -> Result<Vec<String>, String> {
    let gltf = Gltf::from_slice_without_validation(model);
    let gltf = gltf.map_err(|error| format!("is not a glTF model: {error}"))?;
    let buffers = gltf.as_json().buffers.iter().map(|buffer| &buffer.uri);
    let images = gltf.as_json().images.iter().map(|image| &image.uri);
    let is_inline = |uri: &str| uri.starts_with("data:") && uri.contains(',');
    let uris = buffers
        .chain(images)
        .flatten()
        .filter(|uri| !is_inline(uri));
    uris.map(|uri| match percent_decode_str(uri).decode_utf8() {
        Ok(name) => Ok(name.into_owned()),
        Err(_) => Err(format!("`{}` is not UTF-8", file::printable(uri))),
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use std::{fs, io::ErrorKind, net::TcpListener};

    use serde_json::json;

    use super::*;

    #[test]
    fn a_model_that_names_an_address_is_refused() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (address, folder) = (listener.local_addr().unwrap(), tempfile::tempdir().unwrap());
        let path = folder.path().join("model.gltf");
        for start in ["http://", "http%3A%2F%2F", "//", r"\\", "%5C%5C"] {
            for table in ["buffers", "images"] {
                let entry = json!({ "uri": format!("{start}{address}/x.png"), "byteLength": 4 });
                let model = json!({ "asset": { "version": "2.0" }, table: [entry] });
                fs::write(&path, model.to_string()).unwrap();
                let error = read(&path, 0).unwrap_err();
                assert!(error.cause.contains("nothing is downloaded"), "{error}");
            }
        }
        listener.set_nonblocking(true).unwrap();
        assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    }
}
