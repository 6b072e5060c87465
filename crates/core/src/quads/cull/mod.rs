//! Finds, from front to back, the few rectangles of the output in which each item shows.

mod occlusion;
mod projection;
mod turned;

use super::memory::reserve_spare;
use super::queue::{Content, Item, Queue, QueuedImage, QueuedPlane, QueuedSprite};
use super::textures::Variant;
use crate::backend::{Clip, Tiling};
use crate::per_axis;
use occlusion::OcclusionGrid;
pub use occlusion::Part;
use projection::Projection;

pub struct Culler {
    /// Whether solid parts hide what lies behind them.
    pub occlusion: bool,
    splits_solid: bool,
    /// Back to front.
    pub parts: Vec<Part>,
}

impl Culler {
    pub fn new(splits_solid: bool) -> Self {
        Self { occlusion: true, splits_solid, parts: Vec::new() }
    }

    pub fn has_solid(&self) -> bool {
        self.parts.iter().any(|part| part.solid)
    }

    pub fn reserve_spare(&mut self) {
        reserve_spare(&mut self.parts, 512);
    }

    /// Lists the parts of the queue's items, and makes the sprites that are hidden clear.
    pub fn cull(&mut self, queue: &mut Queue) {
        self.parts.clear();
        let mut grid = OcclusionGrid::new(queue.output, self.splits_solid, self.occlusion);
        for (index, item) in queue.items.iter().enumerate().rev() {
            let first = self.parts.len();
            match &item.content {
                Content::Image(image) => {
                    let variant = &queue.cache.variants[image.variant];
                    let plane = item.plane.map(|plane| &queue.planes[plane as usize]);
                    self.add_image(&mut grid, item, image, variant, plane);
                }
                Content::Sprites(sprites) => {
                    clear_hidden(&grid, &mut queue.sprites[sprites.clone()]);
                    self.parts.push(Part::new(item.clip.clone(), false));
                }
            }
            self.parts[first..].iter_mut().for_each(|part| part.item = index as u32);
        }
        self.parts.reverse();
    }

    fn add_image(
        &mut self,
        grid: &mut OcclusionGrid,
        item: &Item,
        image: &QueuedImage,
        variant: &Variant,
        plane: Option<&QueuedPlane>,
    ) {
        let parts = &mut self.parts;
        let bounds = plane.map_or(item.clip.clone(), |plane| turned::bounds(plane, &item.clip));
        if bounds.is_empty() {
            return;
        }
        if grid.dwarfs(&item.clip) {
            let solid = item.hides && is_solid_everywhere(image, variant);
            grid.add_whole(&bounds, solid, parts);
            if solid && plane.is_none() {
                grid.hide_rows(&bounds);
            }
            return;
        }
        let mut projection = Projection::new(variant, &image.axes, &item.clip, item.hides);
        if let Some(QueuedPlane { plane, .. }) = plane {
            let columns = turned::project(projection, plane, &item.clip, grid);
            return grid.add(&bounds, item.hides, parts, |strip, _| columns[strip as usize]);
        }
        let [width, height] = grid.cell;
        let reached = projection.reached_rows(height);
        grid.add(&bounds, item.hides, parts, |strip, open| match reached & open {
            0 => Default::default(),
            _ => projection.column(strip * width..(strip + 1) * width, height),
        });
    }
}

fn is_solid_everywhere(image: &QueuedImage, variant: &Variant) -> bool {
    let is_endless = |tiling| matches!(tiling, Tiling::Repeat { gap: 0.0, .. });
    image.axes.iter().all(|axis| is_endless(axis.tiling)) && variant.coverage.is_solid()
}

fn clear_hidden(grid: &OcclusionGrid, sprites: &mut [QueuedSprite]) {
    let Some(rows) = grid.rows_with_hidden() else { return };
    let [top, bottom] = [rows.start, rows.end].map(f64::from);
    for sprite in sprites {
        if !(top..bottom).contains(&sprite.instance.center[1]) {
            continue;
        }
        let bounds = sprite.bounds();
        let pixels = per_axis(|a| bounds[a][0] as u32..(bounds[a][1] as u32).saturating_add(1));
        if grid.hides(&Clip(pixels)) {
            sprite.instance.opacity = 0;
        }
    }
}
