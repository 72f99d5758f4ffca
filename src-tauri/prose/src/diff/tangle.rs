//! Finds HTML that would cost far more to parse than its length suggests.
//!
//! A parser searches all open elements at each tag, and opens every unclosed `<b>` again in each
//! later paragraph, so 50 KB can come to gigabytes. This runs the parser without building a tree,
//! counts what it does, and stops it in time.

use std::{borrow::Cow, cell::Cell, rc::Rc};

use html5ever::{
    Attribute, QualName, local_name, ns, parse_fragment,
    tendril::{StrTendril, TendrilSink},
    tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink},
};

const MAX_DEPTH: usize = 100;
/// A step is one look at an open element.
const STEPS_PER_BYTE: usize = 200;
/// So the elements that are made can take ten times the length of the source.
const STEPS_PER_BYTE_MADE: usize = STEPS_PER_BYTE / 10;
/// Leaves room for the elements that a short note only implies.
const SHORTEST: usize = 100;
const BYTES_BETWEEN_CHECKS: usize = 256;

pub(super) fn is_tangled(html: &str) -> bool {
    let (steps, depth) = (Cell::new(0), Cell::new(0));
    let context = QualName::new(None, ns!(html), local_name!("div"));
    let meter = Meter { steps: &steps, depth: &depth };
    let mut parser =
        parse_fragment(meter, Default::default(), context, Vec::new(), false).from_utf8();
    html.as_bytes().chunks(BYTES_BETWEEN_CHECKS).any(|chunk| {
        parser.process(chunk.into());
        // The parser's own root is one level.
        depth.get() > MAX_DEPTH + 1 || steps.get() > html.len().max(SHORTEST) * STEPS_PER_BYTE
    })
}

struct Meter<'a> {
    steps: &'a Cell<usize>,
    depth: &'a Cell<usize>,
}

struct Node {
    name: QualName,
    depth: Cell<usize>,
}

type Handle = Rc<Node>;

fn unnamed() -> Handle {
    Rc::new(Node { name: QualName::new(None, ns!(), local_name!("")), depth: Cell::new(0) })
}

impl Meter<'_> {
    fn spend(&self, steps: usize) {
        self.steps.update(|spent| spent + steps);
    }
}

impl TreeSink for Meter<'_> {
    type Handle = Handle;
    type Output = ();
    type ElemName<'a>
        = &'a QualName
    where
        Self: 'a;

    fn elem_name<'a>(&'a self, element: &'a Handle) -> &'a QualName {
        self.spend(1);
        &element.name
    }

    fn same_node(&self, one: &Handle, other: &Handle) -> bool {
        self.spend(1);
        Rc::ptr_eq(one, other)
    }

    fn create_element(&self, name: QualName, all: Vec<Attribute>, _: ElementFlags) -> Handle {
        let attributes: usize = all.iter().map(|it| it.name.local.len() + it.value.len()).sum();
        self.spend(("<>".len() + name.local.len() + attributes) * STEPS_PER_BYTE_MADE);
        Rc::new(Node { name, depth: Cell::new(0) })
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        if let NodeOrText::AppendNode(child) = child {
            child.depth.set(parent.depth.get() + 1);
            self.depth.update(|deepest| deepest.max(child.depth.get()));
        }
    }

    fn append_based_on_parent_node(&self, _: &Handle, parent: &Handle, child: NodeOrText<Handle>) {
        self.append(parent, child);
    }

    fn append_before_sibling(&self, sibling: &Handle, child: NodeOrText<Handle>) {
        self.append(sibling, child);
    }

    fn get_template_contents(&self, template: &Handle) -> Handle {
        template.clone()
    }

    fn get_document(&self) -> Handle {
        unnamed()
    }

    fn create_comment(&self, _: StrTendril) -> Handle {
        unnamed()
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> Handle {
        unnamed()
    }

    fn finish(self) {}
    fn parse_error(&self, _: Cow<'static, str>) {}
    fn set_quirks_mode(&self, _: QuirksMode) {}
    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}
    fn add_attrs_if_missing(&self, _: &Handle, _: Vec<Attribute>) {}
    fn remove_from_parent(&self, _: &Handle) {}
    fn reparent_children(&self, _: &Handle, _: &Handle) {}
}
