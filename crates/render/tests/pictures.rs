//! Sheets in each format.

use fairyland_grid::{Square, Terrain};
use fairyland_render::internal::Frame;
use fairyland_render::{Diagram, Error, Figure, Mark, Panel, Shade, Sheet};
use pretty_assertions::assert_eq;
use tiny_skia::Pixmap;

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

fn sheet_of(diagram: Diagram) -> Sheet {
    let mut sheet = Sheet::new("");
    sheet.push(Panel::new("", diagram));
    sheet
}

#[test]
fn a_board_with_fairy_pieces() {
    let mut diagram = Diagram::chess("2x2".parse().unwrap());
    diagram.put(square("a1"), Figure::new("grasshopper", "G", Shade::Black));
    diagram.put(square("b1"), Figure::new("pawn", "P", Shade::Neutral));
    diagram.put(square("b2"), Figure::new("zebra", "Z", Shade::White).with_badge("r"));
    diagram.set_arrow(square("a2"), square("b2"));
    insta::assert_snapshot!(sheet_of(diagram).to_svg());
}

#[test]
fn a_grid_with_terrain() {
    let terrain = Terrain::from_rows(["oo~"]).unwrap();
    let mut diagram = Diagram::grid(terrain.size());
    diagram.set_terrain(&terrain);
    diagram.set_clue(square("a1"), "2");
    diagram.mark(square("c1"), Mark::Focus);
    insta::assert_snapshot!(sheet_of(diagram).to_svg());
}

#[test]
fn users_text_stays_text() {
    const TEXT: &str = "</script><b a=\"1\">&\u{1}将";
    let figure = Figure::new(TEXT, TEXT, Shade::White).with_badge(TEXT);
    let mut diagram = Diagram::chess("2x1".parse().unwrap());
    diagram.put(square("a1"), figure.clone());
    diagram.set_clue(square("b1"), TEXT);
    let mut panel = Panel::new(TEXT, diagram.clone());
    panel.caption(TEXT);
    panel.text(TEXT);
    Frame::start(&panel).step(&mut panel, TEXT, diagram);
    let mut sheet = Sheet::new(TEXT);
    sheet.note(TEXT);
    sheet.push(panel);
    sheet.legend(Some(figure), TEXT, TEXT);
    for output in [sheet.to_svg(), sheet.to_html()] {
        assert!(output.contains("<title>&lt;/script&gt;&lt;b a=&quot;1&quot;&gt;&amp;\u{fffd}将<"));
        assert!(!output.contains("<b ") && !output.contains('\u{1}'));
        assert_eq!(output.matches("</script>").count(), output.matches("<script").count());
    }
}

#[test]
fn any_land_is_lighter_than_any_water_in_greyscale() {
    let terrain = Terrain::from_rows(["oo~~"]).unwrap();
    let mut diagram = Diagram::chess(terrain.size());
    diagram.set_terrain(&terrain);
    let image = Pixmap::decode_png(&sheet_of(diagram).to_png().unwrap()).unwrap();
    let grey = |file: u32| {
        let pixel = image.pixel(168 + 96 * file, 172).unwrap();
        let [red, green, blue] = [pixel.red(), pixel.green(), pixel.blue()].map(f32::from);
        0.3 * red + 0.59 * green + 0.11 * blue
    };
    assert!(grey(0).min(grey(1)) > grey(2).max(grey(3)) + 50.0);
}

#[test]
fn an_image_past_the_limit_is_refused() {
    let mut sheet = Sheet::new("");
    (0..12).for_each(|_| sheet.push(Panel::new("", Diagram::grid("100x100".parse().unwrap()))));
    assert_eq!(sheet.to_png(), Err(Error::TooLarge));
}
