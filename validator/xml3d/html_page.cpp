#include <algorithm>
#include <memory_resource>
#include <span>
#include <unordered_set>

#include <gumbo.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/parse.h"
#include "worldc/validator/xml3d/dialect.h"
#include "worldc/validator/xml3d/page.h"

namespace worldc::xml3d {
namespace {

/// Gumbo's tree, in an arena: Gumbo itself would free it by a recursion as deep as the page.
class HtmlTree {
 public:
  explicit HtmlTree(std::string_view text) {
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = [](void* arena, std::size_t size) {
      return static_cast<std::pmr::memory_resource*>(arena)->allocate(size + 1);
    };
    options.deallocator = [](void*, void*) {};
    options.userdata = &arena_;
    options.max_errors = 0;
    root_ = gumbo_parse_with_options(&options, text.data(), text.size())->root;
  }

  const GumboNode& root() const { return *root_; }

 private:
  std::pmr::monotonic_buffer_resource arena_;
  const GumboNode* root_;
};

template <class Item>
std::span<Item* const> itemsOf(const GumboVector& vector) {
  return {reinterpret_cast<Item* const*>(vector.data), vector.length};
}

std::span<GumboNode* const> childrenOf(const GumboNode& node) {
  return itemsOf<GumboNode>(node.v.element.children);
}

std::string nameInTag(const GumboStringPiece& tag) {
  return lowerCase(xml::tagName({tag.data, tag.length}));
}

/// Gumbo 0.10 lets the end tag of any unknown element close any other, and nearly all of XML3D is
/// unknown to it. So its tree is only used to recover the tags, which `PageWriter` nests again.
class HtmlWalker {
 public:
  HtmlWalker(const Source& source, const ReadContext& context)
      : source_(source), context_(context) {}

  std::optional<Page> walk(const GumboNode& root) && {
    struct Step {
      const GumboNode* node;
      bool leaving;
    };
    for (std::vector<Step> steps{{&root, false}}; !steps.empty();) {
      const auto [node, leaving] = steps.back();
      steps.pop_back();
      if (leaving) {
        leave(node->v.element);
      } else if (node->type == GUMBO_NODE_ELEMENT) {
        if (!enter(*node)) {
          return std::nullopt;
        }
        steps.push_back({node, true});
        const auto children = childrenOf(*node);
        std::for_each(children.rbegin(), children.rend(), [&](const GumboNode* child) {
          steps.push_back({child, false});
        });
      } else if (node->type == GUMBO_NODE_COMMENT) {
        writer_.comment();
      } else if (node->type != GUMBO_NODE_TEMPLATE) {
        writer_.text(node->v.text.text);
      }
    }
    return std::move(writer_).finish();
  }

 private:
  bool enter(const GumboNode& node) {
    const GumboElement& element = node.v.element;
    if (element.original_tag.length == 0) {
      return true;
    }
    const std::size_t offset =
        xml::offsetIn(source_.text, {element.original_tag.data, element.original_tag.length});
    if (!writer_.inScene()) {
      openedOutside_.insert(&element);
    }
    writer_.open(nameInTag(element.original_tag), offset);
    for (const GumboAttribute* attribute : itemsOf<GumboAttribute>(element.attributes)) {
      writer_.attribute(attribute->name, attribute->value);
    }
    if (element.tag == GUMBO_TAG_STYLE && !childrenOf(node).empty()) {
      const GumboStringPiece& sheet = childrenOf(node).front()->v.text.original_text;
      writer_.addStyleSheet({sheet.data, sheet.length});
    }
    const bool tooDeep = writer_.depth() > context_.limits.depth + kFixedLevels;
    if (tooDeep) {
      context_.findings.report(xml::nestedTooDeeply({&source_, offset, 1}, context_.limits));
    }
    return !tooDeep;
  }

  void leave(const GumboElement& element) {
    const std::string_view endTag(element.original_end_tag.data, element.original_end_tag.length);
    if (element.tag == GUMBO_TAG_UNKNOWN || element.tag == GUMBO_TAG_DATA) {
      if (endTag.starts_with("</")) {
        writer_.close(nameInTag(element.original_end_tag));
      }
    } else if (element.original_tag.length > 0) {
      // HTML's own elements are nested rightly, and one that holds a scene also ends it.
      const bool aroundScene = openedOutside_.erase(&element) > 0;
      writer_.close(aroundScene ? "xml3d" : nameInTag(element.original_tag));
    }
  }

  const Source& source_;
  const ReadContext& context_;
  PageWriter writer_;
  std::unordered_set<const GumboElement*> openedOutside_;
};

}  // namespace

std::optional<Page> readHtmlPage(const Source& source, const ReadContext& context) {
  return HtmlWalker(source, context).walk(HtmlTree(source.text).root());
}

std::string decodeHtmlEntity(std::string_view reference) {
  const std::string text = "<body>" + std::string(reference);
  const HtmlTree tree(text);
  return childrenOf(*childrenOf(tree.root()).back()).front()->v.text.text;
}

}  // namespace worldc::xml3d
