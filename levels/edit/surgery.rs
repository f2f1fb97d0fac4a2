//! Small cuts in a TOML document that leave the comments and the layout round them alone.

use toml_edit::{Array, InlineTable, Item, RawString, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Key(&'static str),
    Index(usize),
}

/// Where a value is in a level, such as `blue.units.2.at`. The default is the top.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address(Vec<Step>);

impl From<&'static str> for Address {
    fn from(key: &'static str) -> Self {
        Self::default().key(key)
    }
}

impl Address {
    /// The address of a key of the table that is here.
    pub fn key(&self, key: &'static str) -> Self {
        Self([&self.0[..], &[Step::Key(key)]].concat())
    }

    /// The address of an item of the list that is here.
    pub fn index(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Index(index)]].concat())
    }

    /// The address of the table or the list that this is in.
    pub fn parent(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    /// Its place in its list, if it is in one.
    pub fn position(&self) -> Option<usize> {
        if let Step::Index(index) = self.0.last()? { Some(*index) } else { None }
    }

    pub(super) fn find<'a>(&self, top: &'a Item) -> Option<&'a Item> {
        self.0.iter().try_fold(top, |item, step| match *step {
            Step::Key(key) => item.get(key),
            Step::Index(index) => item.get(index),
        })
    }

    fn find_mut<'a>(&self, top: &'a mut Item) -> Option<&'a mut Item> {
        self.0.iter().try_fold(top, |item, step| match *step {
            Step::Key(key) => item.as_table_like_mut()?.get_mut(key),
            Step::Index(index) => item.get_mut(index),
        })
    }

    /// Writes a value here. A side's table is made if it is missing.
    pub(super) fn set(&self, top: &mut Item, mut value: Value) -> Option<()> {
        if let Some(old) = self.find_mut(top).and_then(Item::as_value_mut) {
            *value.decor_mut() = old.decor().clone();
            *old = value;
            return Some(());
        }
        if let [Step::Key(side), _] = self.0[..] {
            top.as_table_mut()?.entry(side).or_insert(toml_edit::table());
        }
        let Step::Key(key) = self.0.last()? else { return None };
        let table = self.parent().find_mut(top)?;
        table.as_table_like_mut()?.insert(key, value.into());
        tidy(table);
        Some(())
    }

    /// Adds a value to the list that is here, which is made if it is missing.
    pub(super) fn push(&self, top: &mut Item, value: Value) -> Option<()> {
        if self.find(top).is_none() {
            self.set(top, Array::new().into())?;
        }
        match (self.find_mut(top)?, value) {
            (Item::ArrayOfTables(tables), Value::InlineTable(table)) => tables.push(table.into_table()),
            (list, value) => append(list.as_array_mut()?, value),
        }
        Some(())
    }

    pub(super) fn remove(&self, top: &mut Item) -> Option<()> {
        self.find(top)?;
        match (*self.0.last()?, self.parent().find_mut(top)?) {
            (Step::Index(index), Item::ArrayOfTables(tables)) => drop(tables.remove(index)),
            (Step::Index(index), list) => take_out(list.as_array_mut()?, index),
            (Step::Key(key), table) => remove_key(table, key)?,
        }
        Some(())
    }
}

fn text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or_default().to_owned()
}

/// Evens out the spaces of a table that is written on one line.
fn tidy(table: &mut Item) {
    let is_one_line =
        |table: &&mut InlineTable| !Value::from((*table).clone()).decorated("", "").to_string().contains('\n');
    table.as_inline_table_mut().filter(is_one_line).into_iter().for_each(InlineTable::fmt);
}

/// The comments above a key may be about more than it, so they pass to the next.
fn remove_key(item: &mut Item, key: &str) -> Option<()> {
    let table = item.as_table_like_mut()?;
    let above = text(table.key(key)?.leaf_decor().prefix());
    let next = table.iter().skip_while(|(name, _)| *name != key).skip(1).find(|(_, item)| item.is_value());
    let next = next.map(|(name, _)| name.to_owned()).filter(|_| above.contains('#'));
    if let Some(mut next) = next.and_then(|name| table.key_mut(&name)) {
        let own = text(next.leaf_decor().prefix());
        next.leaf_decor_mut().set_prefix(above + &own);
    }
    table.remove(key);
    tidy(item);
    Some(())
}

/// Takes out what lies between a list's last item and its bracket, where a comment on that item is kept.
fn take_tail(list: &mut Array) -> String {
    let mut tail = String::new();
    if let Some(last) = list.iter_mut().last() {
        tail = text(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    tail + &text(Some(list.trailing()))
}

/// Adds to a list in its own style. One that is empty takes tables a line each.
fn append(list: &mut Array, value: Value) {
    let gaps = list.iter().map(|item| text(item.decor().prefix()));
    let indent = gaps.filter_map(|gap| Some(gap.rsplit_once('\n')?.1.to_owned())).last();
    let (is_empty, tail) = (list.is_empty(), take_tail(list));
    let (gap, end) = match indent.or((is_empty && value.is_inline_table()).then(|| "  ".to_owned())) {
        Some(indent) => {
            let (comments, end) = tail.rsplit_once('\n').unwrap_or_default();
            list.set_trailing_comma(true);
            (format!("{comments}\n{indent}"), format!("\n{end}"))
        }
        None => (if is_empty { "" } else { " " }.to_owned(), tail),
    };
    list.push_formatted(value.decorated(gap, ""));
    list.set_trailing(end);
}

/// Removes an item of a list, and the comment on its own line, but no other.
fn take_out(list: &mut Array, index: usize) {
    let tail = take_tail(list);
    let before = text(list.remove(index).decor().prefix());
    let joined = |after: &str| match (before.rsplit_once('\n'), after.split_once('\n')) {
        (Some((comments, _)), Some((_, rest))) => format!("{comments}\n{rest}"),
        (None, Some(_)) => after.to_owned(),
        (_, None) => before.clone(),
    };
    match list.get_mut(index) {
        Some(next) => {
            let gap = joined(&text(next.decor().prefix()));
            next.decor_mut().set_prefix(gap);
            list.set_trailing(tail);
        }
        None if tail.contains('\n') || before.contains('#') => list.set_trailing(joined(&tail)),
        None => list.set_trailing(tail),
    }
}

/// A text of many lines in the quotes that another was written in, or else in some that can hold it.
pub(super) fn quoted_like(old: Option<&Value>, text: &str) -> Value {
    let is_basic = old.is_some_and(|old| old.to_string().trim_start().starts_with('"'));
    let quotes = if is_basic { "\"\"\"" } else { "'''" };
    let alike = format!("{quotes}\n{text}{quotes}").parse::<Value>().ok();
    alike.filter(|value| value.as_str() == Some(text)).unwrap_or_else(|| text.into())
}
