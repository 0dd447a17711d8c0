// Parses JSON with a Spirit Qi grammar, in which each rule is a boost::function.
#include "../support.h"

#include <boost/spirit/include/qi_action.hpp>
#include <boost/spirit/include/qi_char.hpp>
#include <boost/spirit/include/qi_lexeme.hpp>
#include <boost/spirit/include/qi_nonterminal.hpp>
#include <boost/spirit/include/qi_numeric.hpp>
#include <boost/spirit/include/qi_operator.hpp>
#include <boost/spirit/include/qi_parse.hpp>
#include <boost/spirit/include/qi_string.hpp>

namespace qi = boost::spirit::qi;

struct Json : qi::grammar<const char *, qi::ascii::space_type> {
  explicit Json(Checksum &checksum) : base_type(value) {
    const auto noteNumber = [&checksum](double n) { checksum.add(static_cast<long>(n)); };
    escape = '\\' >> qi::char_;
    character = escape | ~qi::char_('"');
    string = '"' >> *character >> '"';
    number = qi::double_[noteNumber];
    keyword = qi::lit("true") | "false" | "null";
    member = string >> ':' >> value;
    object = '{' >> -(member % ',') >> '}';
    array = '[' >> -(value % ',') >> ']';
    value = string | number | object | array | keyword;
  }

  qi::rule<const char *> escape, character, string, number, keyword;
  qi::rule<const char *, qi::ascii::space_type> member, object, array, value;
};

int main(int argc, char **argv) {
  Random random;
  std::string text = "[";
  for (int record = 0; record < 200; ++record)
    text += random.fill(R"({"id": #, "title": "$ \"$\"", "at": [#.5, -#.25], "seen": true,
                            "owner": {"name": "$", "groups": ["$", "$"], "mail": null}},)");
  text.back() = ']';

  Checksum checksum;
  const Json json(checksum);
  for (int pass = repetitions(argc, argv); pass > 0; --pass) {
    const char *first = text.data(), *const last = first + text.size();
    if (!qi::phrase_parse(first, last, json, qi::ascii::space) || first != last)
      return 1;
  }
  checksum.print();
}
