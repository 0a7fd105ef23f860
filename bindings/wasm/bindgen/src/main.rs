//! Writes the JavaScript glue for a compiled module: `bindgen MODULE.wasm FOLDER`.

use std::env;
use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: bindgen MODULE.wasm FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("surefoot").web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
