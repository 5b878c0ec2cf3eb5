//! Where tensors live.

use anyhow::Result;
use burn::prelude::Device;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum DeviceName {
    #[default]
    Cpu,
    /// Vulkan, Metal or DirectX; needs a build with `--features wgpu`
    Wgpu,
    /// Needs a build with `--features cuda`
    Cuda,
}

impl DeviceName {
    pub fn open(self) -> Result<Device> {
        match self {
            Self::Cpu => Ok(Device::flex()),
            #[cfg(feature = "wgpu")]
            Self::Wgpu => Device::wgpu_options().init().map_err(|error| anyhow::anyhow!("cannot open a GPU: {error}")),
            #[cfg(not(feature = "wgpu"))]
            Self::Wgpu => anyhow::bail!("this build has no wgpu; build with `cargo build --release --features wgpu`"),
            #[cfg(feature = "cuda")]
            Self::Cuda => Ok(Device::cuda(0)),
            #[cfg(not(feature = "cuda"))]
            Self::Cuda => anyhow::bail!("this build has no CUDA; build with `cargo build --release --features cuda`"),
        }
    }
}
