// Parses a script with a Spirit Classic grammar, in which each rule is a virtual call.
#include "../support.h"

#include <boost/spirit/include/classic_core.hpp>

using namespace boost::spirit::classic;

struct Script : grammar<Script> {
  explicit Script(Checksum &checksum) : checksum(checksum) {}

  template <class Scanner> struct definition {
    explicit definition(const Script &self) {
      const auto note = [&self](const char *first, const char *last) {
        self.checksum.add(last - first);
      };
      name = lexeme_d[(alpha_p | '_') >> *(alnum_p | '_')];
      literal = uint_p | lexeme_d['"' >> *~ch_p('"') >> '"'];
      arguments = '(' >> !(expression % ',') >> ')';
      factor = literal | name[note] >> !arguments | '(' >> expression >> ')' | '-' >> factor;
      term = factor >> *((ch_p('*') | '/') >> factor);
      sum = term >> *((ch_p('+') | '-') >> term);
      expression = sum >> !((str_p("==") | '<' | '>') >> sum);
      block = '{' >> *statement >> '}';
      branch = "if" >> expression >> block >> !("else" >> block);
      loop = "while" >> expression >> block;
      assignment = name >> '=' >> expression >> ';';
      statement = (branch | loop | assignment | expression >> ';')[note];
      script = *statement >> end_p;
    }

    const rule<Scanner> &start() const { return script; }

    rule<Scanner> name, literal, arguments, factor, term, sum, expression, block, branch, loop,
        assignment, statement, script;
  };

  Checksum &checksum;
};

int main(int argc, char **argv) {
  static const char *const statements[] = {
      "$ = ($ + #) * $ - # / $;\n",
      "print(\"$\", $(#, -$), $ * #);\n",
      "while $ < # { $ = $ + 1; $($); }\n",
      "if $ == # { $ = #; } else { $ = $ * ($ - #); }\n",
  };
  Random random;
  std::string text;
  for (int line = 0; line < 500; ++line)
    text += random.fill(random.oneOf(statements));

  Checksum checksum;
  const Script script(checksum);
  for (int pass = repetitions(argc, argv); pass > 0; --pass)
    if (!parse(text.c_str(), script, space_p).full)
      return 1;
  checksum.print();
}
