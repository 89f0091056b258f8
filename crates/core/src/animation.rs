//! Pictures shown one after another, as a GIF or an animated PNG.

use crate::Picture;

/// Frames that repeat for ever. Each replaces the one before, and all have the first one's size and
/// palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// Each picture, and for how many hundredths of a second it is shown.
    pub frames: Vec<(Picture, u16)>,
    /// The palette index that is left clear.
    pub transparent: Option<u8>,
}

/// Why an animation could not be made into a file.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum AnimationError {
    /// There is nothing to show, or too much.
    #[error("an animation needs frames of one size, at most 65535 pixels each way")]
    Shape,
    /// The GIF encoder refused.
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
    /// The PNG encoder refused.
    #[error(transparent)]
    Png(#[from] png::EncodingError),
}

impl Animation {
    /// A GIF file.
    pub fn to_gif(&self) -> Result<Vec<u8>, AnimationError> {
        let (first, width, height) = self.shape()?;
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, first.palette.as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for (picture, delay) in &self.frames {
            encoder.write_frame(&gif::Frame {
                width,
                height,
                delay: *delay,
                dispose: gif::DisposalMethod::Background,
                transparent: self.transparent,
                buffer: picture.stretched(),
                ..gif::Frame::default()
            })?;
        }
        Ok(encoder.into_inner()?)
    }

    /// An animated PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, AnimationError> {
        let mut file = Vec::new();
        let mut encoder = self.shape()?.0.png_encoder(&mut file, self.transparent);
        encoder.set_animated(self.frames.len() as u32, 0)?;
        let mut writer = encoder.write_header()?;
        for (picture, delay) in &self.frames {
            writer.set_frame_delay(*delay, 100)?;
            writer.write_image_data(&picture.stretched())?;
        }
        writer.finish()?;
        Ok(file)
    }

    fn shape(&self) -> Result<(&Picture, u16, u16), AnimationError> {
        let size = |picture: &Picture| [picture.width, picture.height * picture.stretch];
        let (first, _) = self.frames.first().ok_or(AnimationError::Shape)?;
        let alike = self.frames.iter().all(|(p, _)| size(p) == size(first));
        match size(first).map(u16::try_from) {
            [Ok(width), Ok(height)] if alike => Ok((first, width, height)),
            _ => Err(AnimationError::Shape),
        }
    }
}
