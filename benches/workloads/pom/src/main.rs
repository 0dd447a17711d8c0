//! Parses JSON with pom, in which every combinator is a `Box<dyn Fn>`.

use pom::parser::{call, end, is_a, list, none_of, one_of, seq, sym, Parser};

enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(Vec<u8>),
    Array(Vec<Json>),
    Object(Vec<(Vec<u8>, Json)>),
}

impl Json {
    fn weight(&self) -> f64 {
        match self {
            Json::Null => 0.0,
            Json::Bool(truth) => f64::from(*truth),
            Json::Number(number) => *number,
            Json::Text(text) => text.len() as f64,
            Json::Array(items) => items.iter().map(Json::weight).sum(),
            Json::Object(members) => members.iter().map(|(_, value)| value.weight()).sum(),
        }
    }
}

fn blanks<'a>() -> Parser<'a, u8, ()> {
    is_a(|byte: u8| byte.is_ascii_whitespace()).discard().repeat(0..).discard()
}

fn token<'a>(byte: u8) -> Parser<'a, u8, u8> {
    sym(byte) - blanks()
}

fn number<'a>() -> Parser<'a, u8, f64> {
    let digits = || is_a(|byte: u8| byte.is_ascii_digit()).discard().repeat(1..);
    let literal = sym(b'-').opt() + digits() + (sym(b'.') + digits()).opt();
    literal.collect().convert(std::str::from_utf8).convert(str::parse)
}

fn text<'a>() -> Parser<'a, u8, Vec<u8>> {
    let character = none_of(b"\\\"") | (sym(b'\\') * one_of(b"\\\"/"));
    sym(b'"') * character.repeat(0..) - token(b'"')
}

fn value<'a>() -> Parser<'a, u8, Json> {
    let array = token(b'[') * list(call(value), token(b',')) - sym(b']');
    let member = text() - token(b':') + call(value);
    let object = token(b'{') * list(member, token(b',')) - sym(b'}');
    let bare = text().map(Json::Text)
        | number().map(Json::Number)
        | object.map(Json::Object)
        | array.map(Json::Array)
        | seq(b"true").map(|_| Json::Bool(true))
        | seq(b"false").map(|_| Json::Bool(false))
        | seq(b"null").map(|_| Json::Null);
    bare - blanks()
}

fn record(id: u32) -> String {
    format!(
        r#"{{"id": {id}, "title": "Survey of \"harbor {}\", second revision",
            "position": [{}.5, -{}.25], "published": {}, "reviewer": null,
            "summary": "Soundings along the eastern channel, taken at low water."}}"#,
        id % 17,
        id * 7 % 90,
        id * 13 % 180,
        id.is_multiple_of(3),
    )
}

fn main() {
    let passes = std::env::args().nth(1).and_then(|count| count.parse().ok());
    let passes: u32 = passes.expect("usage: pom-json REPETITIONS");
    let records: Vec<String> = (0..100).map(record).collect();
    let document = format!("[{}]", records.join(",\n"));
    let parser = value() - end();
    let parse = |_| parser.parse(document.as_bytes()).expect("the document is valid").weight();
    println!("{}", (0..passes).map(parse).sum::<f64>());
}
