//! Prints what `crates/ffi` exports as TypeScript: its functions, its enums, and where each field
//! of its structs lies in WebAssembly's memory. `web/scripts/generate.js` runs it.

use std::error::Error;
use std::path::Path;

use cbindgen::ir::{
    ConstExpr, Enum, Function, IntKind, ItemContainer, Literal, PrimitiveType, Struct, Type,
};
use cbindgen::{Builder, Language};

/// The C ABI, what only the npm package calls, and the core's types that both read unchanged.
const SOURCES: [&str; 5] = [
    "ffi/src/lib.rs",
    "ffi/src/web/mod.rs",
    "core/src/quads/blend.rs",
    "core/src/quads/data.rs",
    "core/src/quads/textures/texture.rs",
];

/// The size and the alignment of a type on `wasm32`, in bytes.
#[derive(Clone, Copy)]
struct Layout {
    size: usize,
    align: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let builder = Builder::new().with_language(Language::C).include_item("ValueTag");
    let add = |builder: Builder, source| builder.with_src(crates.join(source));
    let bindings = SOURCES.into_iter().fold(builder, add).generate()?;
    for item in &bindings.items {
        match item {
            ItemContainer::Struct(item) if !item.is_transparent => {
                print_struct(item, &bindings.items)
            }
            ItemContainer::Enum(item) => print_enum(item),
            _ => {}
        }
    }
    println!("export interface Functions {{");
    bindings.functions.iter().filter(|function| !function.extern_decl).for_each(print_function);
    println!("}}");
    Ok(())
}

fn print_struct(item: &Struct, items: &[ItemContainer]) {
    let (offsets, layout) = lay_out(item, items);
    println!("export const enum {}At {{", unprefixed(&item.export_name));
    for (field, offset) in item.fields.iter().zip(offsets) {
        println!("  {} = {offset},", field.name);
    }
    println!("  SIZE = {},\n}}", layout.size);
}

fn print_enum(item: &Enum) {
    println!("export const enum {} {{", unprefixed(&item.export_name));
    for variant in &item.variants {
        match &variant.discriminant {
            Some(Literal::Expr(value)) => println!("  {} = {value},", variant.name),
            _ => println!("  {},", variant.name),
        }
    }
    println!("}}");
}

fn print_function(function: &Function) {
    let names = function.args.iter().map(|argument| argument.name.as_deref().unwrap_or("_"));
    let arguments: Vec<String> = names.map(|name| format!("{name}: number")).collect();
    let is_void = function.ret == Type::Primitive(PrimitiveType::Void);
    let result = if is_void { "void" } else { "number" };
    println!("  {}({}): {result};", function.path.name(), arguments.join(", "));
}

fn unprefixed(name: &str) -> &str {
    name.trim_start_matches("Crankie")
}

/// The offset of each field by C's rules, and the layout of the whole.
fn lay_out(item: &Struct, items: &[ItemContainer]) -> (Vec<usize>, Layout) {
    let (mut offsets, mut end, mut align) = (Vec::new(), 0usize, 1);
    for field in &item.fields {
        let layout = layout_of(&field.ty, items);
        let offset = end.next_multiple_of(layout.align);
        offsets.push(offset);
        (end, align) = (offset + layout.size, align.max(layout.align));
    }
    (offsets, Layout { size: end.next_multiple_of(align), align })
}

fn layout_of(of: &Type, items: &[ItemContainer]) -> Layout {
    let scalar = |size| Layout { size, align: size };
    match of {
        Type::Ptr { .. } | Type::FuncPtr { .. } => scalar(4),
        Type::Primitive(primitive) => scalar(size_of_primitive(primitive)),
        Type::Array(element, ConstExpr::Value(count)) => {
            let Layout { size, align } = layout_of(element, items);
            Layout { size: size * count.parse::<usize>().expect("a length is a number"), align }
        }
        Type::Array(..) => panic!("write the length of each array in the ABI as a number"),
        Type::Path(path) => {
            let layout = items.iter().find_map(|item| match item {
                ItemContainer::Struct(item) if item.path == *path.path() => {
                    Some(lay_out(item, items).1)
                }
                // Every enum of the ABI is `repr(u32)`.
                ItemContainer::Enum(item) if item.path == *path.path() => Some(scalar(4)),
                _ => None,
            });
            layout.unwrap_or_else(|| panic!("`{}` is not `repr(C)` in crates/ffi", path.name()))
        }
    }
}

fn size_of_primitive(primitive: &PrimitiveType) -> usize {
    use PrimitiveType::{Bool, Char, Double, Integer, SChar, UChar};
    match primitive {
        Bool | Char | SChar | UChar | Integer { kind: IntKind::B8, .. } => 1,
        Integer { kind: IntKind::B16 | IntKind::Short, .. } => 2,
        Double | Integer { kind: IntKind::B64 | IntKind::LongLong, .. } => 8,
        _ => 4,
    }
}
