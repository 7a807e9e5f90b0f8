//! The `#[lens::watch]` attribute. It works on tokens, and leaves each with its line.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

/// Lets `cargo lens` see a program. Put it on `main` or on a test, above or below tokio's attribute.
///
/// Write `#[lens::watch(layer)]` if the program has a `tracing` subscriber, and add `lens::layer()`
/// to that. On any other function, `impl` or module, it only marks the `.await`s, so that the lens
/// can name the line even of a future that never touches its waker.
#[proc_macro_attribute]
pub fn watch(
    arguments: proc_macro::TokenStream,
    item: proc_macro::TokenStream,
) -> proc_macro::TokenStream {
    let item = TokenStream::from(item);
    let layer = match &arguments.to_string()[..] {
        "" => item
            .to_string()
            .replace(char::is_whitespace, "")
            .contains("lens::layer()"),
        "layer" => true,
        _ => return quote!(compile_error!("the only argument is `layer`"); #item).into(),
    };
    let mut tokens = Vec::from_iter(item);
    // Let an attribute such as tokio's turn the function into one that calls `block_on` first.
    let mut attributes = tokens.chunks(2).take_while(|pair| is_punct(&pair[0], '#'));
    if let Some(at) = attributes.position(|pair| pair.last().is_some_and(starts_a_runtime)) {
        let arguments = TokenStream::from(arguments);
        let again = quote!(#[::lens::watch(#arguments)]);
        tokens.splice(2 * at + 2..2 * at + 2, again);
        return TokenStream::from_iter(tokens).into();
    }
    rewrite(tokens, layer, &mut Found::default()).into()
}

fn starts_a_runtime(attribute: &TokenTree) -> bool {
    let TokenTree::Group(attribute) = attribute else {
        return false;
    };
    let words = Vec::from_iter(attribute.stream());
    let last = words
        .iter()
        .take_while(|it| !matches!(it, TokenTree::Group(_)))
        .last();
    last.is_some_and(|it| is_word(it, "main") || words.len() > 1 && is_word(it, "test"))
}

/// What the body of one function holds.
#[derive(Default)]
struct Found {
    name: Option<Span>,
    awaits: bool,
    block_on: bool,
}

fn rewrite(tokens: Vec<TokenTree>, layer: bool, found: &mut Found) -> TokenStream {
    let mut done: Vec<TokenTree> = Vec::new();
    // The name of a function whose body is still to come, and whether it is `async`.
    let mut function = None;
    for token in tokens {
        let token = match (&done[..], token) {
            ([before @ .., keyword], TokenTree::Ident(name)) if is_word(keyword, "fn") => {
                let is_async = before.last().is_some_and(|it| is_word(it, "async"));
                function = Some((name.clone(), is_async));
                name.into()
            }
            ([.., dot], TokenTree::Ident(word)) if is_punct(dot, '.') && word == "await" => {
                found.awaits = true;
                done.extend(quote_spanned!(word.span()=> watched_by_lens().));
                word.into()
            }
            // These print their arguments as they were written.
            ([.., TokenTree::Ident(name), bang], token) if is_punct(bang, '!') && quotes(name) => {
                token
            }
            (before, TokenTree::Group(group)) => {
                let is_body = group.delimiter() == Delimiter::Brace;
                let stream = match (function.take_if(|_| is_body), before) {
                    (Some((name, is_async)), _) => body(&group, name, is_async, layer),
                    (_, [.., dot, name]) if is_punct(dot, '.') && is_word(name, "block_on") => {
                        found.block_on = true;
                        let arguments = rewrite(Vec::from_iter(group.stream()), layer, found);
                        trace(Vec::from_iter(arguments), name.span(), found)
                    }
                    (_, [.., name])
                        if is_word(name, "block_in_place")
                            && group.delimiter() == Delimiter::Parenthesis =>
                    {
                        let work = rewrite(Vec::from_iter(group.stream()), layer, found);
                        quote!(::lens::in_place(#work))
                    }
                    _ => rewrite(Vec::from_iter(group.stream()), layer, found),
                };
                let mut new = Group::new(group.delimiter(), stream);
                new.set_span(group.span());
                new.into()
            }
            (_, token) => {
                function.take_if(|_| is_punct(&token, ';'));
                token
            }
        };
        done.push(token);
    }
    TokenStream::from_iter(done)
}

fn body(group: &Group, name: Ident, is_async: bool, layer: bool) -> TokenStream {
    let mut found = Found {
        name: Some(name.span()),
        ..Found::default()
    };
    let mut tokens = Vec::from_iter(rewrite(Vec::from_iter(group.stream()), layer, &mut found));
    let inner = tokens
        .chunks(3)
        .take_while(|it| it.len() == 3 && is_punct(&it[0], '#') && is_punct(&it[1], '!'));
    let start = 3 * inner.count();
    if (found.block_on || name == "main") && !is_async {
        tokens.splice(
            start..start,
            quote!(let _watching = ::lens::Watching::begin(#layer);),
        );
    }
    if found.awaits {
        tokens.splice(
            start..start,
            quote!(
                #[allow(unused_imports)]
                use ::lens::Awaited as _;
            ),
        );
    }
    TokenStream::from_iter(tokens)
}

/// Wraps the future that `block_on` is given. A `LocalSet` takes `&runtime` before it.
fn trace(mut arguments: Vec<TokenTree>, call: Span, found: &Found) -> TokenStream {
    arguments.pop_if(|last| is_punct(last, ','));
    let comma = arguments.iter().position(|token| is_punct(token, ','));
    let comma = comma.filter(|_| is_punct(&arguments[0], '&') || comma == Some(1));
    let (before, future) = arguments.split_at(comma.map_or(0, |comma| comma + 1));
    // tokio's attribute calls `block_on(body)` at the function's last line, which says little.
    let at = match (future, found.name) {
        ([only], Some(name)) if is_word(only, "body") => name,
        _ => call,
    };
    quote_spanned!(at=> #(#before)* ::lens::traced(#(#future)*))
}

fn quotes(name: &Ident) -> bool {
    ["assert", "debug_assert", "dbg", "stringify"]
        .iter()
        .any(|it| name == it)
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn is_punct(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}
