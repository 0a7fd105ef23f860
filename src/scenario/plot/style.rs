//! The colours and margins that the panels share.

/// The paths that get a colour, a name and a line in the charts. The palette is Okabe and Ito's, less its yellow.
pub const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
pub const OTHERS: &str = "#6b5b95";

pub const WIDTH: f64 = 960.0;
pub const LEFT: f64 = 76.0;
pub const INNER_WIDTH: f64 = WIDTH - LEFT - 28.0;
