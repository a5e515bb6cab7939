//! What a JSON schema says about one value, with its references and `Option`s seen through.

use schemars::Schema;
use serde_json::Value;

/// The form that one value in a file must have. Loaders, reference pages and editors all read it,
/// so that a setting's range, unit and help are written only on its struct.
#[derive(Clone, Copy, Debug)]
pub struct Form<'a> {
    root: &'a Value,
    node: &'a Value,
}

impl<'a> Form<'a> {
    /// The form of the whole type that `schema` describes.
    pub fn new(schema: &'a Schema) -> Self {
        let root = schema.as_value();
        Self { root, node: root }
    }

    /// The value's doc comment.
    pub fn help(self) -> &'a str {
        self.text("description").unwrap_or_default()
    }

    /// The unit of a number, such as `m/s`; empty if it has none.
    pub fn unit(self) -> &'a str {
        self.text("unit").unwrap_or_default()
    }

    /// The least and the greatest value of a number, where the schema states them.
    pub fn range(self) -> [Option<f64>; 2] {
        ["minimum", "maximum"].map(|keyword| self.number(keyword))
    }

    /// How many elements a list has, if that is fixed.
    pub fn length(self) -> Option<usize> {
        let least = self.number("minItems")?;
        (self.number("maxItems")? == least).then_some(least as usize)
    }

    /// Whether the value is an `Option`.
    pub fn is_optional(self) -> bool {
        self.allows("null") || self.branches().any(|branch| branch.allows("null"))
    }

    /// Whether the schema names this JSON type, such as `number`, `integer` or `object`.
    pub fn allows(self, wanted: &str) -> bool {
        self.types().any(|name| name == wanted)
    }

    /// A struct's fields, in the order of their declaration.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Self)> {
        let fields = self.keyword("properties").and_then(Value::as_object);
        let fields = fields.into_iter().flatten();
        fields.map(move |(name, node)| (name.as_str(), self.with(node)))
    }

    /// The form of the value under `key` in a table; none if a struct has no such field.
    pub fn field(self, key: &str) -> Option<Self> {
        let fields = self.keyword("properties");
        let node = fields.and_then(|fields| fields.get(key));
        match node.or_else(|| self.keyword("additionalProperties")) {
            Some(Value::Bool(false)) => None,
            Some(node) => Some(self.with(node)),
            None => fields.is_none().then(|| self.anything()),
        }
    }

    /// An enum's variants: each one's name, and the form of its settings if it has any.
    pub fn variants(self) -> Vec<(&'a str, Option<Self>)> {
        let mut variants: Vec<_> = self.words().map(|word| (word, None)).collect();
        for branch in self.alternatives() {
            variants.extend(branch.variants());
            // Serde writes a variant with settings as a table whose only key is its name.
            if let [Value::String(name)] = branch.list("required")
                && branch.fields().count() == 1
            {
                variants.push((name, branch.field(name)));
            }
        }
        variants
    }

    /// The doc comment of one of [`Self::variants`].
    pub fn variant_help(self, name: &str) -> &'a str {
        let mut branches = self.alternatives().into_iter();
        let is_named = |branch: &Self| branch.words().chain(branch.required()).eq([name]);
        branches.find(is_named).map_or("", Self::help)
    }

    /// What serde fills in when the value is left out; null if nothing.
    pub fn default_value(self) -> &'a Value {
        &self.node["default"]
    }

    /// The fields of a struct that have no default.
    pub fn required(self) -> impl Iterator<Item = &'a str> {
        self.list("required").iter().filter_map(Value::as_str)
    }

    /// Whether any value will do.
    pub fn is_free(self) -> bool {
        self.types().next().is_none() && self.alternatives().is_empty()
    }

    /// The form of a list's element.
    pub fn item(self, index: usize) -> Self {
        let node = self.list("prefixItems").get(index);
        let node = node.or_else(|| self.keyword("items"));
        node.map_or(self.anything(), |node| self.with(node))
    }

    /// The forms of which the value must have one, if there is a choice.
    pub fn alternatives(self) -> Vec<Self> {
        match self.inner() {
            Some(inner) => inner.alternatives(),
            None => self.branches().filter(|branch| !branch.is_null()).collect(),
        }
    }

    /// The form of the outermost table.
    pub(super) fn outermost(self) -> Self {
        self.with(self.root)
    }

    pub(super) fn types(self) -> impl Iterator<Item = &'a str> {
        self.list("type").iter().filter_map(Value::as_str)
    }

    pub(super) fn number(self, keyword: &str) -> Option<f64> {
        self.keyword(keyword)?.as_f64()
    }

    /// A keyword of the schema whose value is text, such as one added with `extend`.
    pub fn text(self, keyword: &str) -> Option<&'a str> {
        self.keyword(keyword)?.as_str()
    }

    fn words(self) -> impl Iterator<Item = &'a str> {
        let words = self.list("enum").iter().chain(self.list("const"));
        words.filter_map(Value::as_str)
    }

    /// A keyword's values, whether it has one or several.
    fn list(self, keyword: &str) -> &'a [Value] {
        match self.keyword(keyword) {
            Some(Value::Array(values)) => values,
            value => value.map(std::slice::from_ref).unwrap_or_default(),
        }
    }

    fn keyword(self, keyword: &str) -> Option<&'a Value> {
        let own = self.own(keyword);
        own.or_else(|| self.inner()?.keyword(keyword))
    }

    /// A node has so few keywords that a scan beats hashing, and a large file asks millions of times.
    fn own(self, keyword: &str) -> Option<&'a Value> {
        let mut entries = self.node.as_object()?.iter();
        entries.find_map(|(name, value)| (name == keyword).then_some(value))
    }

    /// The schema that this one only wraps: the target of a reference, or what an `Option` holds.
    fn inner(self) -> Option<Self> {
        if let Some(reference) = self.own("$ref").and_then(Value::as_str) {
            let target = match reference.strip_prefix("#/$defs/") {
                Some(name) => self.root["$defs"].get(name)?,
                None => self.root,
            };
            return Some(self.with(target));
        }
        match self.own("anyOf")?.as_array()?.as_slice() {
            [some, none] if self.with(none).is_null() => Some(self.with(some)),
            _ => None,
        }
    }

    fn branches(self) -> impl Iterator<Item = Self> {
        let branches = self.own("oneOf").or_else(|| self.own("anyOf"));
        let branches = branches.and_then(Value::as_array).into_iter().flatten();
        branches.map(move |node| self.with(node))
    }

    fn is_null(self) -> bool {
        self.node["type"] == "null"
    }

    fn anything(self) -> Self {
        self.with(&Value::Bool(true))
    }

    fn with(self, node: &'a Value) -> Self {
        Self { node, ..self }
    }
}
