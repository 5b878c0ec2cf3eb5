//! The workers that run networks. They share one runtime, built for wasm SIMD and with the `webgpu` feature.

mod scoring;
mod translation;

use burn::prelude::Device;
use wasm_bindgen::JsError;

const ON_GPU: bool = cfg!(feature = "webgpu");

async fn device() -> Result<Device, JsError> {
    #[cfg(feature = "webgpu")]
    return Ok(Device::wgpu_options().init_async().await?);
    #[cfg(not(feature = "webgpu"))]
    Ok(Device::flex())
}

fn main() {
    console_error_panic_hook::set_once();
}
