//! Where each frame of a flame graph goes, for whoever draws one in HTML.

use std::collections::BTreeMap;

use super::Stacks;

/// In per cent. A narrower frame would be about a pixel wide.
const NARROWEST: f64 = 0.2;

/// A function, as reached by one chain of callers.
#[derive(Debug, PartialEq)]
pub struct Frame<'a> {
    pub function: &'a str,
    pub samples: u64,
    /// From 0 at the bottom.
    pub row: usize,
    /// In per cent, as is `width`.
    pub left: f64,
    pub width: f64,
}

#[derive(Default)]
struct Tree<'a> {
    samples: u64,
    callees: BTreeMap<&'a str, Tree<'a>>,
}

impl Stacks {
    /// The frames that are wide enough to see: from `root` upwards, or else all.
    pub fn layout(&self, root: Option<&str>) -> Vec<Frame<'_>> {
        let all = self.tree(root);
        let percent = |samples: u64| 100.0 * samples as f64 / all.samples as f64;
        let (mut frames, mut pending) = (Vec::new(), vec![(&all, 0, 0)]);
        while let Some((caller, row, mut start)) = pending.pop() {
            for (function, tree) in &caller.callees {
                if percent(tree.samples) >= NARROWEST {
                    frames.push(Frame {
                        function,
                        samples: tree.samples,
                        row,
                        left: percent(start),
                        width: percent(tree.samples),
                    });
                    pending.push((tree, row + 1, start));
                }
                start += tree.samples;
            }
        }
        frames
    }

    fn tree(&self, root: Option<&str>) -> Tree<'_> {
        let mut all = Tree::default();
        for (functions, samples) in self.iter() {
            let is_root = |function: &&str| root.is_none_or(|root| Self::names(root, function));
            let Some(start) = functions.iter().position(is_root) else {
                continue;
            };
            let mut tree = &mut all;
            tree.samples += samples;
            for function in &functions[start..] {
                tree = tree.callees.entry(function).or_default();
                tree.samples += samples;
            }
        }
        all
    }

    /// The end of a path: `Font::width` of `typeset::font::Font::width`, and `wrap` of `text::wrap`.
    pub fn short(function: &str) -> String {
        // Of `<a::Type<T> as b::Trait>::method::<U>`, this keeps `a::Type::method::`.
        let qualified = function.strip_prefix('<');
        let (mut plain, mut depth, mut in_trait) = (String::new(), 0_usize, false);
        for c in qualified.unwrap_or(function).chars() {
            match c {
                '<' => depth += 1,
                '>' if depth == 0 => in_trait = false,
                '>' => depth -= 1,
                ' ' if depth == 0 && qualified.is_some() && !plain.ends_with("mut") => {
                    in_trait = true
                }
                _ if depth == 0 && !in_trait => plain.push(c),
                _ => {}
            }
        }
        let parts = Vec::from_iter(plain.split("::").filter(|part| !part.is_empty()));
        match parts[..] {
            [.., owner, last] if owner.starts_with(char::is_uppercase) || last.starts_with('{') => {
                format!("{owner}::{last}")
            }
            [.., last] => last.into(),
            [] => function.into(),
        }
    }
}
