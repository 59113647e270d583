#include "worldc/validator/syntax/js/tree_builder.h"

#include <algorithm>
#include <array>
#include <utility>

namespace worldc::js {
namespace {

template <class Meaning>
using Named = std::pair<std::string_view, Meaning>;

constexpr auto kKinds = std::to_array<Named<Kind>>({
    {"program", Kind::Program},
    {"statement_block", Kind::Block},
    {"expression_statement", Kind::ExpressionStatement},
    {"variable_declaration", Kind::Variables},
    {"lexical_declaration", Kind::Variables},
    {"function_declaration", Kind::FunctionDeclaration},
    {"generator_function_declaration", Kind::FunctionDeclaration},
    {"class_declaration", Kind::ClassDeclaration},
    {"if_statement", Kind::If},
    {"switch_statement", Kind::Switch},
    {"for_statement", Kind::For},
    {"for_in_statement", Kind::ForEach},
    {"while_statement", Kind::While},
    {"do_statement", Kind::While},
    {"try_statement", Kind::Try},
    {"with_statement", Kind::With},
    {"break_statement", Kind::Break},
    {"continue_statement", Kind::Continue},
    {"return_statement", Kind::Return},
    {"throw_statement", Kind::Throw},
    {"labeled_statement", Kind::Labelled},
    {"empty_statement", Kind::SimpleStatement},
    {"debugger_statement", Kind::SimpleStatement},
    {"import_statement", Kind::Import},
    {"export_statement", Kind::Export},
    {"variable_declarator", Kind::Declarator},
    {"else_clause", Kind::Else},
    {"switch_body", Kind::SwitchBody},
    {"switch_case", Kind::Case},
    {"switch_default", Kind::DefaultCase},
    {"catch_clause", Kind::Catch},
    {"finally_clause", Kind::Finally},
    {"statement_identifier", Kind::Label},
    {"function_expression", Kind::FunctionExpression},
    {"generator_function", Kind::FunctionExpression},
    {"arrow_function", Kind::Arrow},
    {"method_definition", Kind::Method},
    {"formal_parameters", Kind::Parameters},
    {"class", Kind::ClassExpression},
    {"class_heritage", Kind::Extends},
    {"class_body", Kind::ClassBody},
    {"field_definition", Kind::ClassField},
    {"class_static_block", Kind::StaticBlock},
    {"object_pattern", Kind::ObjectPattern},
    {"array_pattern", Kind::ArrayPattern},
    {"pair_pattern", Kind::PairPattern},
    {"assignment_pattern", Kind::DefaultValue},
    {"object_assignment_pattern", Kind::DefaultValue},
    {"rest_pattern", Kind::Rest},
    {"identifier", Kind::Identifier},
    {"undefined", Kind::Identifier},
    {"shorthand_property_identifier", Kind::Identifier},
    {"shorthand_property_identifier_pattern", Kind::Identifier},
    {"property_identifier", Kind::PropertyName},
    {"private_property_identifier", Kind::PrivateName},
    {"computed_property_name", Kind::ComputedName},
    {"this", Kind::This},
    {"super", Kind::Super},
    {"meta_property", Kind::MetaProperty},
    {"null", Kind::Null},
    {"true", Kind::Boolean},
    {"false", Kind::Boolean},
    {"number", Kind::Number},
    {"string", Kind::String},
    {"regex", Kind::Regex},
    {"template_string", Kind::Template},
    {"template_substitution", Kind::Substitution},
    {"object", Kind::Object},
    {"pair", Kind::Pair},
    {"array", Kind::Array},
    {"spread_element", Kind::Spread},
    {"member_expression", Kind::Member},
    {"subscript_expression", Kind::Subscript},
    {"call_expression", Kind::Call},
    {"new_expression", Kind::New},
    {"arguments", Kind::Arguments},
    {"assignment_expression", Kind::Assignment},
    {"augmented_assignment_expression", Kind::CompoundAssignment},
    {"update_expression", Kind::Update},
    {"unary_expression", Kind::Unary},
    {"binary_expression", Kind::Binary},
    {"ternary_expression", Kind::Conditional},
    {"sequence_expression", Kind::Sequence},
    {"await_expression", Kind::Await},
    {"yield_expression", Kind::Yield},
    {"decorator", Kind::Decorator},
    {"jsx_element", Kind::Jsx},
    {"jsx_self_closing_element", Kind::Jsx},
});

constexpr auto kFields = std::to_array<Named<Field>>({
    {"name", Field::Name},
    {"key", Field::Key},
    {"property", Field::Property},
    {"value", Field::Value},
    {"left", Field::Left},
    {"right", Field::Right},
    {"object", Field::Object},
    {"function", Field::Callee},
    {"constructor", Field::Callee},
    {"arguments", Field::Arguments},
    {"parameter", Field::Parameters},
    {"parameters", Field::Parameters},
    {"body", Field::Body},
    {"condition", Field::Condition},
    {"consequence", Field::Consequence},
});

constexpr auto kOperators = std::to_array<Named<Operator>>({
    {"+", Operator::Plus},
    {"**", Operator::Power},
    {"*", Operator::Star},
    {"&&", Operator::And},
    {"||", Operator::Or},
    {"??", Operator::Coalesce},
    {"!", Operator::Not},
    {"==", Operator::Equal},
    {"!=", Operator::Unequal},
    {"===", Operator::Equal},
    {"!==", Operator::Unequal},
    {"in", Operator::In},
    {"typeof", Operator::Typeof},
    {"delete", Operator::Delete},
    {"||=", Operator::LogicalAssignment},
    {"?\?=", Operator::LogicalAssignment},
    {"get", Operator::Get},
    {"static get", Operator::Get},
    {"set", Operator::Set},
    {"var", Operator::Var},
    {"let", Operator::Let},
    {"const", Operator::Const},
});

/// What a symbol of the grammar does to the tree.
enum class Effect : std::uint8_t {
  None,
  Branch,
  Leaf,
  ShorthandLeaf,
  Parentheses,
  Comment,
  Opens,
  Closes,
  Comma,
  Async,
  Static,
  Optional,
};

constexpr auto kEffectsOfRules = std::to_array<Named<Effect>>({
    {"shorthand_property_identifier", Effect::ShorthandLeaf},
    {"shorthand_property_identifier_pattern", Effect::ShorthandLeaf},
    {"parenthesized_expression", Effect::Parentheses},
    {"comment", Effect::Comment},
    {"html_comment", Effect::Comment},
    {"hash_bang_line", Effect::Comment},
    {"optional_chain", Effect::Optional},
    {"string_fragment", Effect::None},
    {"escape_sequence", Effect::None},
});

constexpr auto kEffectsOfTokens = std::to_array<Named<Effect>>({
    {"(", Effect::Opens},
    {"[", Effect::Opens},
    {"{", Effect::Opens},
    {"${", Effect::Opens},
    {")", Effect::Closes},
    {"]", Effect::Closes},
    {"}", Effect::Closes},
    {",", Effect::Comma},
    {"async", Effect::Async},
    {"await", Effect::Async},
    {"static", Effect::Static},
    {"static get", Effect::Static},
});

template <class Meaning, std::size_t Size>
Meaning meaningIn(const std::array<Named<Meaning>, Size>& table, std::string_view name,
                  Meaning otherwise = {}) {
  const auto found = std::ranges::find(table, name, &Named<Meaning>::first);
  return found == table.end() ? otherwise : found->second;
}

struct Symbol {
  Effect effect = Effect::None;
  Kind kind = Kind::Other;
  Operator op = Operator::Other;
};

Symbol describeSymbol(TSSymbol id) {
  const std::string_view name = ts_language_symbol_name(grammar(), id);
  if (ts_language_symbol_type(grammar(), id) != TSSymbolTypeRegular) {
    return {meaningIn(kEffectsOfTokens, name), Kind::Other, meaningIn(kOperators, name)};
  }
  const Node node{.kind = meaningIn(kKinds, name)};
  const bool isLeaf =
      (node.kind >= Kind::Identifier && node.kind <= Kind::Regex &&
       node.kind != Kind::ComputedName) ||
      node.is(Kind::Other, Kind::Label, Kind::Import, Kind::Export, Kind::Decorator, Kind::Jsx);
  return {meaningIn(kEffectsOfRules, name, isLeaf ? Effect::Leaf : Effect::Branch), node.kind};
}

/// By the numbers that the grammar gives them.
struct Vocabulary {
  Vocabulary() {
    for (std::uint32_t id = 0; id < ts_language_symbol_count(grammar()); ++id) {
      symbols.push_back(describeSymbol(static_cast<TSSymbol>(id)));
    }
    for (std::uint32_t id = 1; id <= ts_language_field_count(grammar()); ++id) {
      fields.push_back(
          meaningIn(kFields, ts_language_field_name_for_id(grammar(), static_cast<TSFieldId>(id))));
    }
  }

  std::vector<Symbol> symbols;
  std::vector<Field> fields{Field::None};
};

class Builder {
 public:
  Builder(TSNode root, std::size_t offset, Tree& tree)
      : cursor_(root), base_(static_cast<std::uint32_t>(offset)), tree_(tree) {}

  std::optional<Span> build(std::size_t maxDepth) {
    for (;;) {
      if (enter()) {
        if (cursor_.toFirstChild()) {
          continue;
        }
        leave();
      }
      if (depth_ > maxDepth) {
        return Span{lastEnd_ - 1, 1};
      }
      while (!cursor_.toNextSibling()) {
        if (!cursor_.toParent()) {
          return std::nullopt;
        }
        leave();
      }
    }
  }

 private:
  /// Parentheses get no node. Theirs is that of the parent, and their content takes their field.
  struct Open {
    std::uint32_t index;
    std::optional<Field> fieldOfParentheses;
  };

  static const Vocabulary& vocabulary() {
    static const Vocabulary known;
    return known;
  }

  Field currentField() const {
    const bool inherits = !open_.empty() && open_.back().fieldOfParentheses;
    return inherits ? *open_.back().fieldOfParentheses : vocabulary_.fields[cursor_.field()];
  }

  Node& add(Kind kind, TSNode concrete) {
    const auto index = static_cast<std::uint32_t>(tree_.nodes.size());
    afterSeparator_ = false;
    return tree_.nodes.emplace_back(
        Node{.offset = base_ + ts_node_start_byte(concrete),
             .parentDistance = open_.empty() ? 0 : index - open_.back().index,
             .kind = kind,
             .field = currentField(),
             .isParenthesized = !open_.empty() && open_.back().fieldOfParentheses});
  }

  /// Whether `leave` must follow.
  bool enter() {
    const TSNode concrete = cursor_.node();
    const Symbol& symbol = vocabulary_.symbols[ts_node_symbol(concrete)];
    if (symbol.effect == Effect::Branch) {
      add(symbol.kind, concrete);
      open_.push_back({static_cast<std::uint32_t>(tree_.nodes.size() - 1)});
      return true;
    }
    if (symbol.effect == Effect::Parentheses) {
      open_.push_back({open_.back().index, currentField()});
      return true;
    }
    const std::uint32_t end = base_ + ts_node_end_byte(concrete);
    if (symbol.effect == Effect::Comment) {
      const std::uint32_t start = base_ + ts_node_start_byte(concrete);
      tree_.comments.push_back({start, end - start});
      return false;
    }
    lastEnd_ = end;
    if (symbol.effect == Effect::Leaf || symbol.effect == Effect::ShorthandLeaf) {
      Node& leaf = add(symbol.kind, concrete);
      leaf.end = end;
      leaf.isShorthand = symbol.effect == Effect::ShorthandLeaf;
    } else {
      readToken(symbol, concrete);
    }
    return false;
  }

  void readToken(const Symbol& symbol, TSNode concrete) {
    const std::uint32_t owner = open_.back().index;
    Node& node = tree_.nodes[owner];
    // In `for (const a in b)`, the first counts.
    const bool isLoopWord = symbol.op == Operator::In && node.is(Kind::ForEach);
    node.op = symbol.op == Operator::Other || isLoopWord ? node.op : symbol.op;
    switch (symbol.effect) {
      case Effect::Opens: ++depth_; break;
      case Effect::Closes:
        --depth_;
        node.endsInComma = afterSeparator_ && owner + 1 < tree_.nodes.size();
        break;
      case Effect::Comma:
        if (afterSeparator_) {
          add(Kind::Elision, concrete).end = lastEnd_;
        }
        break;
      case Effect::Async: node.isAsync = true; break;
      case Effect::Static: node.isStatic = true; break;
      case Effect::Optional: node.isOptional = true; break;
      default: break;
    }
    afterSeparator_ = symbol.effect == Effect::Opens || symbol.effect == Effect::Comma;
  }

  void leave() {
    if (const Open& open = open_.back(); !open.fieldOfParentheses) {
      Node& node = tree_.nodes[open.index];
      node.end = std::max(lastEnd_, node.offset);
      node.descendantCount = static_cast<std::uint32_t>(tree_.nodes.size() - 1 - open.index);
    }
    open_.pop_back();
  }

  const Vocabulary& vocabulary_ = vocabulary();
  Cursor cursor_;
  std::uint32_t base_;
  Tree& tree_;
  std::vector<Open> open_;
  std::size_t depth_ = 0;
  std::uint32_t lastEnd_ = 0;    ///< Of the last token. tree-sitter's nodes may end in comments.
  bool afterSeparator_ = false;  ///< The last token was a comma or an opening bracket.
};

}  // namespace

std::optional<Span> buildTree(const ConcreteTree& concrete, std::size_t offset,
                              std::size_t maxDepth, Tree& tree) {
  return Builder(concrete.root(), offset, tree).build(maxDepth);
}

}  // namespace worldc::js
