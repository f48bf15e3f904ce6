//! SVG drawings, and the pixels made from them.

use bevy::math::{UVec2, Vec2};
use resvg::{tiny_skia, usvg};

use super::{AssetError, decode};

/// World units. It bounds the memory that a drawing can ask for.
const LONGEST_SIDE: f32 = 500.0;

pub(crate) struct Drawing(usvg::Tree);

impl Drawing {
    pub(crate) fn parse(path: &str, bytes: &[u8]) -> Result<Drawing, AssetError> {
        let text = decode(path, bytes)?;
        let tree = usvg::Tree::from_str(
            &text,
            &usvg::Options::default(),
            &usvg::Resolvers::default(),
        )
        .map_err(|error| match error {
            usvg::Error::ParsingFailed(error) => {
                let line = match error {
                    usvg::roxmltree::Error::UnclosedRootNode
                    | usvg::roxmltree::Error::UnexpectedEndOfStream => text.lines().count(),
                    _ => error.pos().row as usize,
                };
                AssetError::new(path, Some(line), error)
            }
            other => AssetError::new(path, Some(1), other),
        })?;
        let drawing = Drawing(tree);
        if drawing.size().max_element() > LONGEST_SIDE {
            return Err(AssetError::new(
                path,
                Some(1),
                format!("width and height are at most {LONGEST_SIDE}"),
            ));
        }
        Ok(drawing)
    }

    /// In world units.
    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.0.size().width(), self.0.size().height())
    }

    /// Stretches the drawing over `size` texels.
    pub(crate) fn paint(&self, size: UVec2) -> Bitmap {
        let mut picture = Bitmap::blank(size);
        let scale = picture.size.as_vec2() / self.size();
        let (bytes, UVec2 { x, y }) = (picture.texels.as_flattened_mut(), picture.size);
        if let Some(mut pixmap) = tiny_skia::PixmapMut::from_bytes(bytes, x, y) {
            resvg::render(
                &self.0,
                tiny_skia::Transform::from_scale(scale.x, scale.y),
                &mut pixmap,
            );
        }
        picture
    }
}

/// Rows of sRGB texels from the top, with premultiplied alpha.
#[derive(Clone)]
pub(crate) struct Bitmap {
    pub(crate) size: UVec2,
    pub(crate) texels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub(crate) fn blank(size: UVec2) -> Bitmap {
        let size = size.max(UVec2::ONE);
        Bitmap {
            size,
            texels: vec![[0; 4]; size.element_product() as usize],
        }
    }

    /// Copies `source`, which must fit, with its top left at `corner`.
    pub(crate) fn paste(&mut self, source: &Bitmap, corner: UVec2) {
        for (y, row) in (corner.y..).zip(source.texels.chunks(source.size.x as usize)) {
            self.texels[(y * self.size.x + corner.x) as usize..][..row.len()].copy_from_slice(row);
        }
    }

    pub(crate) fn halved(&self) -> Bitmap {
        // Two channels at a time, each in 16 bits of its own.
        const PAIR: u32 = 0x00ff_00ff;
        let mut half = Bitmap::blank(self.size / 2);
        let (width, last) = (self.size.x as usize, self.size.as_usizevec2() - 1);
        for (y, row) in half.texels.chunks_mut(half.size.x as usize).enumerate() {
            let (upper, lower) = (
                &self.texels[2 * y * width..],
                &self.texels[(2 * y + 1).min(last.y) * width..],
            );
            for (x, texel) in row.iter_mut().enumerate() {
                let (left, right) = (2 * x, (2 * x + 1).min(last.x));
                let bits = u32::from_ne_bytes;
                let (a, b, c, d) = (
                    bits(upper[left]),
                    bits(upper[right]),
                    bits(lower[left]),
                    bits(lower[right]),
                );
                let mean = |shift: u32| {
                    let pair = |texel: u32| (texel >> shift) & PAIR;
                    (((pair(a) + pair(b) + pair(c) + pair(d) + 0x0002_0002) >> 2) & PAIR) << shift
                };
                *texel = (mean(0) | mean(8)).to_ne_bytes();
            }
        }
        half
    }

    /// The bytes of up to `most` mip levels, largest first, and how many there are.
    pub(crate) fn mip_chain(&self, most: u32) -> (Vec<u8>, u32) {
        let levels = most.min(self.size.min_element().ilog2() + 1);
        let mut bytes = self.texels.as_flattened().to_vec();
        for level in std::iter::successors(Some(self.halved()), |level| Some(level.halved()))
            .take(levels as usize - 1)
        {
            bytes.extend_from_slice(level.texels.as_flattened());
        }
        (bytes, levels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halving_averages_each_channel() {
        let texels = vec![
            [255, 0, 10, 255],
            [255, 0, 20, 0],
            [255, 100, 30, 0],
            [255, 100, 40, 0],
        ];
        let picture = Bitmap {
            size: UVec2::splat(2),
            texels,
        };
        assert_eq!(picture.halved().texels, [[255, 50, 25, 64]]);
        assert_eq!(picture.mip_chain(9).1, 2);
    }

    #[test]
    fn a_broken_drawing_names_its_line() {
        let error = |text: &str| Drawing::parse("a.svg", text.as_bytes()).err().unwrap();
        let open = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">"#;
        assert_eq!(error(&format!("{open}\n<g>\n</svg>")).line, Some(3));
        assert_eq!(error(&format!("{open}\n<g/>")).line, Some(2));
        assert!(
            error(&format!("{}</svg>", open.replace("\"9\"", "\"90000\"")))
                .cause
                .contains("at most")
        );
    }
}
