//! The figures that end the output.

use std::fmt;

#[derive(Default)]
pub(crate) struct Report {
    figures: Vec<(String, f64)>,
}

impl Report {
    /// The value is printed bare, so the name should end with its unit.
    pub(crate) fn figure(&mut self, name: impl Into<String>, value: f64) {
        self.figures.push((name.into(), value));
    }

    /// Today's figure, the release's, and the first over the second.
    pub(crate) fn comparison(&mut self, name: &str, [today, release]: [f64; 2]) {
        self.figure(name, today);
        self.figure(format!("{name}_release"), release);
        self.figure(format!("{name}_ratio"), today / release);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (name, value) in &self.figures {
            // Three significant digits at least, and never an exponent.
            let decimals = if value.is_normal() {
                2.0 - value.abs().log10().floor()
            } else {
                0.0
            };
            writeln!(
                out,
                "{name}: {value:.*}",
                decimals.clamp(0.0, 12.0) as usize
            )?;
        }
        Ok(())
    }
}
