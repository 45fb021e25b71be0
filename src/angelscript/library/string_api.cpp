#include "library/api.h"
#include "library/array.h"
#include "library/binding.h"
#include "library/text.h"

namespace tutti::as {
namespace {

using std::string;

/// Only the compiler asks for constants: code holds their addresses. Each is its own string, so there is no state.
class StringConstants final : public asIStringFactory {
public:
    const void* GetStringConstant(const char* data, asUINT length) override { return new string(data, length); }

    int ReleaseStringConstant(const void* constant) override {
        delete static_cast<const string*>(constant);
        return asSUCCESS;
    }

    int GetRawStringData(const void* constant, char* data, asUINT* length) const override {
        const auto& text = *static_cast<const string*>(constant);
        if (length) *length = static_cast<asUINT>(text.size());
        if (data) text.copy(data, text.size());
        return asSUCCESS;
    }
};

void add_concatenation(Members& type) {
    StoredTypes::for_each([&]<class T>(std::type_identity<T>) {
        const string value = in_parameter<T>();
        type.method(fmt::format("string& opAddAssign({})", value), [](string& self, In<T> more) -> string& {
            append_text(self, text_of(more));
            return self;
        });
        type.method(fmt::format("string opAdd({}) const", value),
                    [](const string& self, In<T> right) { return concatenate(self, text_of(right)); });
        if constexpr (!std::same_as<T, string>)
            type.method(fmt::format("string opAdd_r({}) const", value),
                        [](const string& self, In<T> left) { return concatenate(text_of(left), self); });
    });
}

void add_string_reading(Members& type) {
    type.method("int length() const", [](const string& self) { return static_cast<int>(self.size()); });
    type.method("bool isEmpty() const", [](const string& self) { return self.empty(); });
    type.method("uint8& opIndex(int)", [](string& self, int index) { return &self[byte_index(self, index)]; });
    for (const char* name : {"opIndex", "·at"})
        type.method(fmt::format("const uint8& {}(int) const", name),
                    [](const string& self, int index) { return &self[byte_index(self, index)]; });

    type.method("int findFirst(const string&in text, int start = 0) const",
                [](const string& self, const string& text, int start) { return find_first(self, text, start); });
    type.method("int findLast(const string&in text, int start = -1) const",
                [](const string& self, const string& text, int start) { return find_last(self, text, start); });
    type.method("bool contains(const string&in text) const",
                [](const string& self, const string& text) { return self.find(text) != string::npos; });
    type.method("bool startsWith(const string&in text) const",
                [](const string& self, const string& text) { return self.starts_with(text); });
    type.method("bool endsWith(const string&in text) const",
                [](const string& self, const string& text) { return self.ends_with(text); });
}

void add_deriving(Members& type) {
    type.method("string substr(int start, int count = -1) const",
                [](const string& self, int start, int count) { return string(substring(self, start, count)); });
    type.method(
        "string replace(const string&in text, const string&in with) const",
        [](const string& self, const string& text, const string& with) { return replace_all(self, text, with); });
    type.method("string trim() const", [](const string& self) { return string(trimmed(self)); });
    type.method("string lower() const", [](const string& self) { return lower_case(self); });
    type.method("string upper() const", [](const string& self) { return upper_case(self); });
    type.method(
        "array<string>@ split(const string&in separator) const", [](const string& self, const string& separator) {
            Owned<Array> pieces(Array::make(Element(kTypeId<string>)));
            split(self, separator, [&](std::string_view piece) { *static_cast<string*>(pieces->append()) = piece; });
            return pieces.release();
        });
}

void add_functions(asIScriptEngine& engine) {
    bind_function(engine, "string join(const array<string>& pieces, const string&in separator)",
                  [](const Array& pieces, const string& separator) {
                      string text;
                      for (int index = 0; index < pieces.size(); ++index) {
                          if (index > 0) append_text(text, separator);
                          append_text(text, *static_cast<const string*>(pieces.at(index)));
                      }
                      return text;
                  });
    bind_function(engine, "int64 parseInt(const string&in text, int base = 10)",
                  [](const string& text, int base) { return parse_integer(text, base); });
    bind_function(engine, "double parseFloat(const string&in text)",
                  [](const string& text) { return parse_number(text); });
    bind_function(engine, "string formatFloat(double number, int decimals)",
                  [](double number, int decimals) { return format_number(number, decimals); });
}

} // namespace

void add_string(asIScriptEngine& engine, Names& names) {
    // Never destroyed, since an engine may end after the statics have.
    static auto* const kConstants = new StringConstants;
    require_registered(engine.RegisterStringFactory("string", kConstants), "string constants");

    Members type(engine, "string");
    add_concatenation(type);
    add_string_reading(type);
    add_deriving(type);
    type.method(
        "hstring hstr() const",
        [](const string& self, asIScriptGeneric& call) { return auxiliary_of<Names>(call).intern(self); }, &names);
    add_functions(engine);
}

} // namespace tutti::as
