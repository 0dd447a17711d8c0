//! Reads type-info objects, and works out `dynamic_cast` from them (Itanium C++ ABI, 2.9).

use itertools::Itertools;
use smallvec::SmallVec;

use super::knowledge::Outcome;
use super::limits::Limit;
use super::names;
use crate::ir::{Address, Global, Value};

const MAX_PATHS: usize = Limit::Paths.value();

/// One direct base, as `__base_class_type_info` describes it.
struct Base {
    type_info: Global,
    is_public: bool,
    is_virtual: bool,
    /// Where the base is, or for a virtual one, where in the vtable that is written.
    offset: i64,
}

fn direct_bases(type_info: Global) -> Option<Vec<Base>> {
    let fields: SmallVec<[Value; 8]> =
        type_info.initializer().filter(|_| type_info.is_immutable())?.operands().collect();
    let kind = type_info.module().address_of(*fields.first()?)?.global;
    let rest = fields.get(2..)?;
    kind.with_name(|kind| match (kind, rest) {
        (b"_ZTVN10__cxxabiv117__class_type_infoE", []) => Some(Vec::new()),
        (b"_ZTVN10__cxxabiv120__si_class_type_infoE", [base]) => Some(vec![Base {
            type_info: base.as_global()?,
            is_public: true,
            is_virtual: false,
            offset: 0,
        }]),
        (b"_ZTVN10__cxxabiv121__vmi_class_type_infoE", [_flags, _count, bases @ ..]) => {
            let base = |(base, flags): (&Value, &Value)| {
                let flags = flags.as_int()?;
                Some(Base {
                    type_info: base.as_global()?,
                    is_public: flags & 2 != 0,
                    is_virtual: flags & 1 != 0,
                    offset: flags >> 8,
                })
            };
            bases.iter().tuples().map(base).collect()
        }
        _ => None,
    })
}

/// The type-info object in front of an address point.
pub fn type_info_at(point: Address) -> Option<Global> {
    let word = point.global.module().pointer_size();
    point.plus(-word).load_pointer()?.as_global().filter(|&global| names::is_type_info(global))
}

/// Where, in the complete object, the vptr with this value lies.
fn position_of(point: Address) -> Option<i64> {
    point.plus(-2 * point.global.module().pointer_size()).load_word()?.checked_neg()
}

/// The address points of a vtable group that has RTTI.
pub fn address_points(vtable: Global) -> Vec<Address> {
    let word = vtable.module().pointer_size();
    let is_type_info = |piece: Value| piece.as_global().is_some_and(names::is_type_info);
    vtable
        .pieces()
        .into_iter()
        .filter(|&(_, piece)| is_type_info(piece))
        .map(|(offset, _)| vtable.at(offset + word))
        .collect()
}

/// A class and the bases that the module shows, once for each path that leads to them.
pub fn ancestors(class: Global) -> Vec<Global> {
    let mut found = vec![class];
    let mut next = 0;
    while let Some(&current) = found.get(next).filter(|_| next < MAX_PATHS) {
        found.extend(direct_bases(current).unwrap_or_default().iter().map(|base| base.type_info));
        next += 1;
    }
    found
}

/// One inheritance path from the complete object. A virtual base may end several.
#[derive(Clone, Copy)]
struct Path {
    class: Value,
    position: i64,
    /// The path that this one extends, and whether that last step is public.
    parent: Option<(usize, bool)>,
    is_virtual: bool,
}

struct Layout(Vec<Path>);

impl Layout {
    /// Construction vtables are left out: a cast there sees only part of the object.
    fn of(point: Address) -> Option<Layout> {
        let class = type_info_at(point).filter(|_| names::is_vtable(point.global))?;
        let mut paths =
            vec![Path { class: class.value(), position: 0, parent: None, is_virtual: false }];
        let mut next = 0;
        while let Some(&derived) = paths.get(next) {
            for base in direct_bases(derived.class.as_global()?)? {
                let offset = if base.is_virtual {
                    let mut points = address_points(point.global).into_iter();
                    points
                        .find(|&own| position_of(own) == Some(derived.position))?
                        .plus(base.offset)
                        .load_word()?
                } else {
                    base.offset
                };
                let position = derived.position.checked_add(offset)?;
                paths.push(Path {
                    class: base.type_info.value(),
                    position,
                    parent: Some((next, base.is_public)),
                    is_virtual: base.is_virtual,
                });
            }
            next += 1;
            if paths.len() > MAX_PATHS {
                return None;
            }
        }
        Some(Layout(paths))
    }

    /// `path` and each class derived from it, with whether `path` is a public base of that one.
    fn upward(&self, path: Path) -> impl Iterator<Item = (Path, bool)> {
        std::iter::successors(Some((path, true)), |&(current, is_public)| {
            current
                .parent
                .map(|(parent, step_is_public)| (self.0[parent], is_public && step_is_public))
        })
    }

    fn is_public(&self, path: Path) -> bool {
        self.upward(path).all(|(_, is_public)| is_public)
    }

    /// Whether it lies in a virtual base, which a derived class may place anew.
    fn is_movable(&self, path: Path) -> bool {
        self.upward(path).any(|(step, _)| step.is_virtual)
    }

    /// The position of the result, by the run-time rules of [expr.dynamic.cast].
    fn cast(&self, sources: &[Path], to: Value) -> Option<i64> {
        let derived: Vec<_> = sources
            .iter()
            .flat_map(|&source| self.upward(source))
            .filter(|(path, _)| path.class == to)
            .collect();
        if let Ok(position) = derived.iter().map(|(path, _)| path.position).all_equal_value()
            && derived.iter().any(|&(_, is_public)| is_public)
        {
            return Some(position);
        }
        let siblings = || self.0.iter().filter(|path| path.class == to);
        let position = siblings().map(|path| path.position).all_equal_value().ok()?;
        let is_reachable = sources.iter().any(|&source| self.is_public(source))
            && siblings().any(|&path| self.is_public(path));
        is_reachable.then_some(position)
    }
}

/// The part of an object that has a certain vptr.
pub struct Subobject {
    layout: Layout,
    here: i64,
}

impl Subobject {
    pub fn with_vptr(point: Address) -> Option<Subobject> {
        Some(Subobject { layout: Layout::of(point)?, here: position_of(point)? })
    }

    /// The classes that it can be seen as without moving the pointer.
    pub fn static_types(&self) -> impl Iterator<Item = Value> {
        let at_vptr = self.layout.0.iter().filter(|path| path.position == self.here);
        at_vptr.map(|path| path.class).unique()
    }

    /// What `__dynamic_cast` returns for it, as a `from`.
    pub fn cast(&self, from: Value, to: Value) -> Option<Outcome> {
        let Subobject { ref layout, here } = *self;
        let paths_to = |class| layout.0.iter().copied().filter(move |path| path.class == class);
        let sources = paths_to(from).filter(|path| path.position == here).collect_vec();
        // Where virtual bases meet private or repeated ones, the run-time libraries may stray
        // from the standard. The program must get its own library's answer, so we give none.
        let has_virtual = layout.0.iter().any(|path| path.is_virtual);
        let is_plain = layout.0.iter().all(|&path| layout.is_public(path))
            && paths_to(to).map(|path| path.position).all_equal();
        // libstdc++ takes private classes of different files for one if they have one name.
        let has_namesake = to.as_global().is_some_and(|to| to.is_local())
            && layout.0.iter().any(|path| path.class != to && names::are_namesakes(path.class, to));
        // A secondary base that has nothing to do with virtual ones gets this vtable also while its
        // class is made as part of another, where the virtual bases lie elsewhere (ABI, 2.6.2).
        let may_be_part = here != 0 && !sources.iter().any(|&source| layout.is_movable(source));
        let may_be_elsewhere = may_be_part && paths_to(to).any(|path| layout.is_movable(path));
        if sources.is_empty()
            || from == to
            || (has_virtual && !is_plain)
            || has_namesake
            || may_be_elsewhere
        {
            return None;
        }
        Some(Outcome::Cast(layout.cast(&sources, to).map(|position| position.wrapping_sub(here))))
    }
}
