#include "parser.h"

#include <cctype>
#include <stdexcept>
#include <utility>

namespace {

class Parser {
public:
  explicit Parser(const std::string &source) : rest(source) { advance(); }

  Program program() {
    while (accept("fn")) {
      Function &function = functions[advance()];
      slots.clear();
      expect("(");
      for (; !accept(")"); accept(","))
        slotOf(advance());
      function.body = block();
    }
    expect("");
    return std::move(functions);
  }

private:
  // Moves to the next token, and returns the one that was current.
  std::string advance() {
    while (!rest.empty() && std::isspace(rest.front()))
      rest.remove_prefix(1);
    std::size_t length = 0;
    while (length < rest.size() && std::isalnum(rest[length]))
      ++length;
    const std::string_view next = rest.substr(0, length                      ? length
                                                 : rest.substr(0, 2) == "==" ? 2
                                                                             : 1);
    rest.remove_prefix(next.size());
    return std::exchange(token, next);
  }

  bool accept(std::string_view expected) {
    if (token != expected)
      return false;
    advance();
    return true;
  }

  void expect(std::string_view expected) {
    if (!accept(expected))
      throw std::runtime_error("unexpected '" + token + "'");
  }

  std::size_t slotOf(const std::string &name) {
    const std::size_t slot = slots.emplace(name, slots.size()).first->second;
    if (slot >= Function::maxLocals)
      throw std::runtime_error("too many variables");
    return slot;
  }

  ExpressionPtr expressionUpTo(std::string_view closer) {
    ExpressionPtr inner = expression();
    expect(closer);
    return inner;
  }

  ExpressionPtr primary() {
    if (accept("("))
      return expressionUpTo(")");
    if (accept("["))
      return makeCell(expressionUpTo("]"));
    const std::string word = advance();
    if (std::isdigit(word[0]))
      return makeLiteral(std::stoll(word));
    if (!accept("("))
      return makeLocal(slotOf(word));
    std::vector<ExpressionPtr> arguments;
    for (; !accept(")"); accept(","))
      arguments.push_back(expression());
    return makeCall(functions[word], std::move(arguments));
  }

  int precedence() const {
    static const std::map<std::string, int> levels = {{"==", 1}, {"<", 1}, {">", 1}, {"+", 2},
                                                      {"-", 2},  {"*", 3}, {"/", 3}, {"%", 3}};
    const auto level = levels.find(token);
    return level == levels.end() ? 0 : level->second;
  }

  ExpressionPtr expression(int tighterThan = 0) {
    ExpressionPtr left = primary();
    for (int level; (level = precedence()) > tighterThan;) {
      const std::string op = advance();
      left = makeBinary(op, std::move(left), expression(level));
    }
    return left;
  }

  StatementPtr block() {
    expect("{");
    std::vector<StatementPtr> statements;
    while (!accept("}"))
      statements.push_back(statement());
    return makeBlock(std::move(statements));
  }

  StatementPtr statement() {
    if (accept("return"))
      return makeReturn(expressionUpTo(";"));
    if (accept("while")) {
      ExpressionPtr condition = expression();
      return makeWhile(std::move(condition), block());
    }
    if (accept("if")) {
      ExpressionPtr condition = expression();
      StatementPtr then = block();
      return makeIf(std::move(condition), std::move(then), accept("else") ? block() : nullptr);
    }
    ExpressionPtr target = expressionUpTo("=");
    return makeAssignment(std::move(target), expressionUpTo(";"));
  }

  std::string_view rest;
  std::string token;
  Program functions;
  std::map<std::string, std::size_t> slots;
};

} // namespace

Program parseProgram(const std::string &source) { return Parser(source).program(); }
