#include "library/api.h"
#include "library/array.h"
#include "library/binding.h"
#include "library/list_reader.h"
#include "library/script_sort.h"

#include <tutti/diagnostic.h>

namespace tutti::as {
namespace {

int last_index(const Array& array) {
    if (array.size() == 0) throw Error("an empty array has no last item");
    return array.size() - 1;
}

asIScriptFunction* function_at(asIScriptEngine& engine, void* address, int type_id) {
    const asITypeInfo* type = engine.GetTypeInfoById(type_id);
    if (!type || !type->GetFuncdefSignature()) throw Error("sort takes a function that compares two items");
    return static_cast<asIScriptFunction*>(is_handle_id(type_id) ? handle_in(address) : address);
}

void add_factories(Members& array) {
    array.factory(asBEHAVE_FACTORY, "array<T>@ f(int&in, int length) explicit", [](asITypeInfo* type, int length) {
        Owned<Array> made(Array::make(type));
        made->resize(length);
        return made.release();
    });
    array.factory(asBEHAVE_FACTORY, "array<T>@ f(int&in, int length, const T&in value)",
                  [](asITypeInfo* type, int length, const void* value) {
                      Owned<Array> made(Array::make(type));
                      made->reserve(length);
                      while (made->size() < length) made->append(value);
                      return made.release();
                  });
    array.factory(asBEHAVE_LIST_FACTORY, "array<T>@ f(int&in, int&in) {repeat T}",
                  [](asITypeInfo* type, const void* buffer) {
                      ListReader list(buffer);
                      Owned<Array> made(Array::make(type));
                      made->reserve(list.count());
                      while (made->size() < list.count()) made->append(list.next(made->item()));
                      return made.release();
                  });
    array.method("array<T>@ copy() const", [](const Array& self) { return self.copy(); });
}

void add_array_reading(Members& array) {
    array.indexer("const T& opIndex(int) const", asMETHOD(Array, rebindable_at));
    array.indexer("const T& ·at(int) const", asMETHOD(Array, at));
    array.indexer("const T& ·sure(int) const", asMETHOD(Array, non_null_at));
    array.method("const T& last() const", [](const Array& self) { return self.at(last_index(self)); });
    array.method("int length() const", [](const Array& self) { return self.size(); });
    array.method("bool isEmpty() const", [](const Array& self) { return self.size() == 0; });
    array.method("int find(const T&in if_handle_then_const value) const",
                 [](const Array& self, const void* value) { return self.find(value); });
    array.method("bool contains(const T&in if_handle_then_const value) const",
                 [](const Array& self, const void* value) { return self.find(value) >= 0; });
}

void add_array_changing(Members& array) {
    array.indexer("T& opIndex(int)", asMETHOD(Array, writable_at));
    array.method("void insertLast(const T&in value)", [](Array& self, const void* value) { self.append(value); });
    array.method("void insertLast(const array<T>& values)",
                 [](Array& self, const Array& values) { self.append_all(values); });
    array.method("void insertAt(int index, const T&in value)",
                 [](Array& self, int index, const void* value) { self.insert(index, value); });
    array.method("void removeAt(int index)", [](Array& self, int index) { self.remove_at(index); });
    array.method("void removeLast()", [](Array& self) { self.remove_at(last_index(self)); });
    array.method("bool remove(const T&in if_handle_then_const value)", [](Array& self, const void* value) {
        self.require_unfrozen();
        const int index = self.find(value);
        if (index >= 0) self.remove_at(index);
        return index >= 0;
    });
    array.method("void clear()", [](Array& self) { self.clear(); });
    array.method("void resize(int length)", [](Array& self, int length) { self.resize(length); });
    array.method("void reserve(int length)", [](Array& self, int length) { self.reserve(length); });
    array.method("void reverse()", [](Array& self) { self.reverse(); });
    array.method("void sortAsc()", [](Array& self) { self.sort(); });
    array.method("void sortDesc()", [](Array& self) {
        self.sort();
        self.reverse();
    });
    array.method("void sort(const less&in order)", [](Array& self, asIScriptFunction* less) { sort_by(self, less); });
    // A named function seldom takes its parameters just as `less` does.
    array.method("void sort(const ?&in order)", [](Array& self, void* order, asIScriptGeneric& call) {
        sort_by(self, function_at(*call.GetEngine(), order, call.GetArgTypeId(0)));
    });
}

} // namespace

void add_array(asIScriptEngine& engine) {
    constexpr const char* kName = "array<T>";
    constexpr const char* kLess = "bool array<T>::less(const T&in left, const T&in right)";
    Container::declare(engine, "array<class T>", kName);
    require_registered(engine.RegisterFuncdef(kLess), kLess);
    Members array(engine, kName);
    add_factories(array);
    add_array_reading(array);
    add_array_changing(array);
    require_registered(engine.RegisterDefaultArrayType(kName), kName);
}

} // namespace tutti::as
