#include "worldc/format/model/record.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/tree_text.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::test {
namespace {

using syntax::Form;

Source parsedXml(std::string text, syntax::Markup markup = syntax::Markup::Xml) {
  static constexpr auto kLists = words("list");
  Source source("test.xml", std::move(text));
  syntax::parse(source, {markup, 4, kLists, syntax::CdataInLists::Skipped});
  return source;
}

TEST_CASE("the XML tree keeps every byte, and decodes its values") {
  const std::string root =
      "<a x = 'l1\r\nl2&#10;' y=\"caf\xc3\xa9 &amp; co\">one\r\n<b/>tw<!-- c -->o<![CDATA[<&]]>"
      "<list>1<!-- -->2<![CDATA[3]]>4</list ><?pi ?></a>";
  const Source source = parsedXml("<?xml version='1.0'?><!DOCTYPE a [<!ENTITY e '>'>]>" + root);
  CHECK(source.tree.form == Form::WellFormed);
  CHECK(reassemble(source.tree, source.tree.root()) == root);
  CHECK(outlineOf(source.tree.root()) ==
        "a[x=l1 l2\n][y=caf\xc3\xa9 & co]\"one\ntwo<&\"(b list\"1 2 4\")");
  CHECK(source.tree.nodes.size() == 7);
}

TEST_CASE("any part of a decoded value is traced to where it is written") {
  const Source source = parsedXml("<a>x&lt;y<!-- c -->z\r\n<![CDATA[w]]></a>");
  const std::string_view text = source.tree.root().text;
  REQUIRE(text == "x<yz\nw");
  const auto [offset, length, written] =
      GENERATE(table<std::size_t, std::size_t, std::string>({{0, 1, "x"},
                                                             {1, 1, "&lt;"},
                                                             {1, 2, "&lt;y"},
                                                             {2, 2, "y<!-- c -->z"},
                                                             {4, 1, "\r\n"},
                                                             {5, 1, "w"}}));
  CHECK(placeWithin(source, text.substr(offset, length)).text() == written);
}

TEST_CASE("a prefix means what the nearest declaration says, even one later in its tag") {
  const Source source = parsedXml("<p:a xmlns:p='1'><p:a p:x='' xmlns:p='2'/><p:a/><q:a/></p:a>");
  const std::vector<syntax::Element>& elements = source.tree.elements;
  CHECK(elements[1].qname->uri == "2");
  CHECK(elements[1].attributes().front().qname->uri == "2");
  CHECK(elements[2].qname->uri == "1");
  CHECK_FALSE(elements[3].qname->uri);
}

TEST_CASE("the XML parser vouches for nothing that breaks a rule of XML") {
  const std::string text =
      GENERATE("", "<a>", "<a></b>", "<a/><a/>", "x<a/>", "<a b='1' b='2'/>", "<a b='1'c='2'/>",
               "<a b=1/>", "<a b='<'/>", "<a>&</a>", "<a>&nbsp;</a>", "<a>&#0;</a>",
               "<a>&#xd800;</a>", "<a>&#X41;</a>", "<a>]]></a>", "<a>\x01</a>", "<a>\xff</a>",
               "<a>\xef\xbf\xbf</a>", "<a><!-- -- --></a>", "<a><!-- ---></a>", "<1/>", "<a:b:c/>",
               "<a xmlns:p=''/>", " <?xml version='1.0'?><a/>", "<?xml version='1.1'?><a/>",
               "<a xmlns:p='u' xmlns:q='u' p:x='' q:x=''/>", "<a><!DOCTYPE a></a>");
  CAPTURE(text);
  CHECK(parsedXml(text).tree.form != Form::WellFormed);
}

TEST_CASE("XHTML knows HTML's named characters, and nesting stops at its limit") {
  CHECK(parsedXml("<a>&copy;</a>", syntax::Markup::Xhtml).tree.root().text == "\xc2\xa9");
  CHECK(parsedXml("<a><a><a><a/></a></a></a>").tree.form == Form::WellFormed);
  CHECK(parsedXml("<a><a><a><a><a/></a></a></a></a>").tree.form == Form::TooDeep);
}

}  // namespace
}  // namespace worldc::test
