#include "engine/ruleset/toml_tree.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "engine/ruleset/rules_toml.h"

// Some malformed keys and numbers fail an assertion in toml++ just before it reports them.
#define TOML_ASSERT(expression) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#define TOML_ENABLE_WINDOWS_COMPAT 0
#include <toml++/toml.h>

namespace undercroft::ruleset {
namespace {

/// The file, [monsters], [monsters.rat], a list, and its entries.
constexpr int kMaxNesting = 5;

bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 128; }

std::string plain_spelling(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
  std::string plain(name.substr(0, name.find_last_not_of(' ') + 1));
  for (char& letter : plain) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    if (letter == ' ' || letter == '-') letter = '_';
  }
  return plain;
}

/// [Monsters.rat] and [monsters.bat] are in one table here, though toml++ makes two of them.
Result<void> merge_same_keys(std::vector<Node>& entries) {
  std::ranges::sort(entries, {}, [](const Node& it) { return std::tie(it.key, it.line); });
  std::vector<Node> merged;
  for (Node& entry : entries) {
    if (merged.empty() || merged.back().key != entry.key) {
      merged.push_back(std::move(entry));
    } else if (merged.back().type == Node::Type::Table && entry.type == Node::Type::Table) {
      std::ranges::move(entry.children, std::back_inserter(merged.back().children));
    } else {
      return fail_at(entry.line, "{} is already given on line {}", entry.key, merged.back().line);
    }
  }
  for (Node& entry : merged) {
    if (entry.type != Node::Type::Table) continue;
    if (Result<void> inner = merge_same_keys(entry.children); !inner) return inner;
  }
  std::ranges::stable_sort(merged, {}, &Node::line);
  entries = std::move(merged);
  return {};
}

Node tree_of(const toml::node& source, int nesting) {
  Node node{.line = static_cast<int>(source.source().begin.line)};
  if (nesting > kMaxNesting) return node;
  if (const auto* table = source.as_table()) {
    node.type = Node::Type::Table;
    for (const auto& [key, value] : *table) {
      Node& child = node.children.emplace_back(tree_of(value, nesting + 1));
      child.key = plain_spelling(key.str());
      child.line = static_cast<int>(key.source().begin.line);
    }
  } else if (const auto* list = source.as_array()) {
    node.type = Node::Type::List;
    for (const toml::node& entry : *list) node.children.push_back(tree_of(entry, nesting + 1));
  } else if (const auto* integer = source.as_integer()) {
    node.type = Node::Type::Integer;
    node.number = integer->get();
  } else if (const auto* boolean = source.as_boolean()) {
    node.type = Node::Type::Boolean;
    node.number = boolean->get() ? 1 : 0;
  } else if (const auto* text = source.as_string()) {
    node.type = Node::Type::Text;
    node.text = plain_spelling(text->get());
  }
  return node;
}

std::string_view line_of(std::string_view text, int number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return text.substr(0, text.find('\n'));
}

/// toml++ says what its parser expected. This says what the writer most likely meant.
std::string_view advice_on(std::string_view line) {
  const std::string_view code = line.substr(0, line.find('#'));
  if (!std::ranges::all_of(code, is_ascii)) {
    return ". Outside comments, use only the letters a to z, and straight quotes";
  }
  const std::size_t equals = code.find('=');
  const bool is_header = code.starts_with('[');
  if (equals == std::string_view::npos && !is_header) return ". Write a line as: key = value";
  const std::string_view key = code.substr(0, equals);
  if (key.substr(0, key.find_last_not_of(' ') + 1).find(' ') != std::string_view::npos) {
    return ". Write _ for a space in a name";
  }
  if (is_header) return ". Each table stands once, with all of its keys below it";
  const std::string value = plain_spelling(code.substr(equals + 1));
  const bool is_bare = line.find_first_of("\"'") == std::string_view::npos &&
                       value.find_first_of("0123456789") == std::string::npos;
  return is_bare ? ". Names and colours go in quotes, and true and false in small letters" : "";
}

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return type == Type::Table && found != children.end() ? &*found : nullptr;
}

Result<Node> parse_toml(std::string_view text) {
  std::string ascii(text);
  int line = 1;
  int dots = 0;
  for (char& letter : ascii) {
    // Only comments have a use for other letters, and toml++ 3.3 and 3.4 reach undefined behaviour
    // on some of them elsewhere.
    if (!is_ascii(letter)) letter = '?';
    if (letter == '\n') ++line;
    if (letter == '.' && ++dots > kMaxRulesTextDots) {
      return fail_at(line, "a ruleset holds at most {} full stops", kMaxRulesTextDots);
    }
  }
  try {
    Node file = tree_of(toml::parse(ascii), 1);
    return merge_same_keys(file.children).map([&] { return std::move(file); });
  } catch (const toml::parse_error& error) {
    const int at = static_cast<int>(error.source().begin.line);
    return fail_at(at, "this is not valid TOML ({}){}", error.description(),
                   advice_on(line_of(text, at)));
  }
}

}  // namespace undercroft::ruleset
