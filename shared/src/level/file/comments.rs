//! A file's comments, each tied to the key or the object that it speaks of, so that they are
//! written back in the right place whatever has been edited.

use std::collections::BTreeMap;

use toml_edit::{Document, Key};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::read;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comment {
    /// Whole lines, each with its `#`, or empty for a blank line.
    pub(super) above: Vec<String>,
    /// At the end of the entry's last line.
    pub(super) beside: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments {
    /// In the order of the level's objects.
    pub objects: Vec<Comment>,
    pub(super) keys: BTreeMap<String, Comment>,
    pub(super) end: Comment,
}

enum Owner<'a> {
    Key(&'a str),
    Object(usize),
}

impl Comments {
    pub(super) fn read(document: &Document<&str>) -> Comments {
        let (text, owners) = (document.raw(), owners_by_end(document));
        let mut comments = Comments::default();
        comments
            .objects
            .resize(read::entries(document).len(), Comment::default());
        let mut line_start = 0;
        let mut line_is_blank = true;
        for token in Source::new(text).lex() {
            let (start, end) = (token.span().start(), token.span().end());
            let next = owners.partition_point(|(owner_end, _)| *owner_end <= start);
            let on_this_line = owners[..next]
                .last()
                .filter(|(owner_end, _)| *owner_end > line_start);
            match token.kind() {
                TokenKind::Whitespace => {}
                TokenKind::Newline => {
                    let above = &mut comments.of(owners.get(next)).above;
                    if line_is_blank && above.last().is_none_or(|line| !line.is_empty()) {
                        above.push(String::new());
                    }
                    (line_start, line_is_blank) = (end, true);
                }
                TokenKind::Comment => {
                    let remark = text[start..end].trim_end().to_owned();
                    match on_this_line {
                        Some(owner) => comments.of(Some(owner)).beside = Some(remark),
                        None => comments.of(owners.get(next)).above.push(remark),
                    }
                    line_is_blank = false;
                }
                _ => line_is_blank = false,
            }
        }
        comments
    }

    fn of(&mut self, owner: Option<&(usize, Owner)>) -> &mut Comment {
        match owner {
            Some((_, Owner::Key(key))) => self.keys.entry((*key).to_owned()).or_default(),
            Some((_, Owner::Object(index))) => &mut self.objects[*index],
            None => &mut self.end,
        }
    }
}

/// Each key and object with the offset at which it ends, in order.
fn owners_by_end<'a>(document: &'a Document<&str>) -> Vec<(usize, Owner<'a>)> {
    let keys = document.iter().filter_map(|(key, item)| {
        let span = match key {
            "objects" if item.is_array_of_tables() => None,
            "objects" => document.key(key).and_then(Key::span),
            _ => item.span(),
        };
        Some((span?.end, Owner::Key(key)))
    });
    let objects = read::entries(document)
        .into_iter()
        .enumerate()
        .filter_map(|(index, entry)| {
            let values = entry.table?.iter().filter_map(|(_, item)| item.span());
            Some((
                values.chain(entry.span).map(|span| span.end).max()?,
                Owner::Object(index),
            ))
        });
    let mut owners: Vec<_> = keys.chain(objects).collect();
    owners.sort_by_key(|(end, _)| *end);
    owners
}
