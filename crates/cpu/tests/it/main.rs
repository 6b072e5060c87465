//! The compositor, and through it the core, against the reference renderer and known values.

mod random;

use crankie_core::{Backdrop, View};
use crankie_cpu::{Frame, Renderer};
use crankie_testkit::Shot;

fn render_with(renderer: &mut Renderer, backdrop: &Backdrop, view: View) -> Shot {
    let mut frame = Frame::new(view);
    renderer.render(backdrop, &mut frame.target());
    Shot::new(view.size(), frame.bytes())
}

fn render(backdrop: &Backdrop, view: View) -> Shot {
    render_with(&mut Renderer::new(), backdrop, view)
}
