#include "library/api.h"
#include "library/binding.h"
#include "library/dictionary.h"
#include "library/list_reader.h"

namespace tutti::as {
namespace {

constexpr const char* kKey = "const K&in if_handle_then_const key";

Dictionary* make_from_list(asITypeInfo* type, const void* buffer) {
    ListReader list(buffer);
    Owned<Dictionary> made(Dictionary::make(type));
    for (int index = 0; index < list.count(); ++index) {
        const void* key = list.next(made->key());
        made->set(key, list.next(made->value()));
    }
    return made.release();
}

void add_dictionary_reading(Members& dictionary) {
    const auto at = [](const Dictionary& self, const void* key) { return self.at(key); };
    for (const char* name : {"·at", "get"}) dictionary.method(fmt::format("const V& {}({}) const", name, kKey), at);
    dictionary.method(fmt::format("const V& opIndex({}) const", kKey),
                      [](const Dictionary& self, const void* key) { return self.rebindable_at(key); });
    dictionary.method(fmt::format("const V& ·sure({}) const", kKey),
                      [](const Dictionary& self, const void* key) { return self.non_null_at(key); });
    // A template's method can only return a reference, and the compiler may reuse the fallback's variable while that
    // is still needed. The variable of an `&out` argument is kept to the end of the expression.
    dictionary.method(fmt::format("const V& get({}, const V&in fallback, V&out ·kept = void) const", kKey),
                      [](const Dictionary& self, const void* key, const void* fallback, void* kept) -> const void* {
                          if (const void* value = self.find(key)) return value;
                          HeldSlot(self.value(), fallback).swap_with(kept);
                          return kept;
                      });
    dictionary.method(fmt::format("bool exists({}) const", kKey),
                      [](const Dictionary& self, const void* key) { return self.find(key) != nullptr; });
    dictionary.method("int length() const", [](const Dictionary& self) { return self.size(); });
    dictionary.method("bool isEmpty() const", [](const Dictionary& self) { return self.size() == 0; });
    dictionary.method("array<K>@ keys() const",
                      [](const Dictionary& self, asIScriptGeneric& call) { return self.keys(call.GetReturnTypeId()); });
    dictionary.method("array<V>@ values() const", [](const Dictionary& self, asIScriptGeneric& call) {
        return self.values(call.GetReturnTypeId());
    });
    dictionary.method("dict<K,V>@ copy() const", [](const Dictionary& self) { return self.copy(); });
}

void add_dictionary_changing(Members& dictionary) {
    dictionary.method("V& opIndex(const K&in key)",
                      [](Dictionary& self, const void* key) { return self.writable_at(key); });
    dictionary.method("void set(const K&in key, const V&in value)",
                      [](Dictionary& self, const void* key, const void* value) { self.set(key, value); });
    dictionary.method(fmt::format("bool remove({})", kKey),
                      [](Dictionary& self, const void* key) { return self.remove(key); });
    dictionary.method("void clear()", [](Dictionary& self) { self.clear(); });
}

} // namespace

void add_dictionary(asIScriptEngine& engine) {
    constexpr const char* kName = "dict<K,V>";
    Container::declare(engine, "dict<class K, class V>", kName);
    Members dictionary(engine, kName);
    dictionary.factory(asBEHAVE_LIST_FACTORY, "dict<K,V>@ f(int&in, int&in) {repeat {K, V}}",
                       [](asITypeInfo* type, const void* buffer) { return make_from_list(type, buffer); });
    add_dictionary_reading(dictionary);
    add_dictionary_changing(dictionary);
}

} // namespace tutti::as
