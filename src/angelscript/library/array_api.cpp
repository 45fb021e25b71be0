#include "library/api.h"
#include "library/array.h"
#include "library/binding.h"
#include "library/list_reader.h"

#include <tutti/diagnostic.h>

#include <numeric>

namespace tutti::as {
namespace {

/// Calls a script's `less` on the context of the script that is sorting, so that whatever stops one stops both.
class ScriptOrder {
public:
    explicit ScriptOrder(asIScriptFunction* less) : less_(less), context_(*asGetActiveContext()) {
        if (!less) throw Error("null handle");
        if (context_.PushState() < 0) throw Error("Stack overflow");
    }
    ScriptOrder(const ScriptOrder&) = delete;
    ScriptOrder& operator=(const ScriptOrder&) = delete;
    ~ScriptOrder() {
        const bool is_aborted = context_.GetState() == asEXECUTION_ABORTED;
        if (context_.GetState() == asEXECUTION_SUSPENDED) context_.Abort();
        context_.PopState();
        if (is_aborted) context_.Abort();
    }

    bool precedes(const void* left, const void* right) {
        context_.Prepare(less_);
        context_.SetArgAddress(0, const_cast<void*>(left));
        context_.SetArgAddress(1, const_cast<void*>(right));
        switch (context_.Execute()) {
        case asEXECUTION_FINISHED: return context_.GetReturnByte() != 0;
        case asEXECUTION_EXCEPTION: throw Error(context_.GetExceptionString());
        default: throw Error("the comparison of a sort was interrupted");
        }
    }

private:
    asIScriptFunction* less_;
    asIScriptContext& context_;
};

/// A stable merge sort. Unlike std::stable_sort, it stays within bounds when `less` contradicts itself.
std::vector<int> sorted_indices(const Array& items, asIScriptFunction* less) {
    ScriptOrder order(less);
    const auto precedes = [&](int left, int right) { return order.precedes(items.at(left), items.at(right)); };
    const int size = items.size();
    std::vector<int> indices(size), merged(size);
    std::iota(indices.begin(), indices.end(), 0);
    for (int run = 1; run < size; run *= 2) {
        const auto at = [&](int index) { return indices.begin() + std::min(index, size); };
        for (int start = 0; start < size; start += 2 * run)
            std::merge(at(start), at(start + run), at(start + run), at(start + 2 * run), merged.begin() + start,
                       precedes);
        indices.swap(merged);
    }
    return indices;
}

/// Works on a copy, so that `less` can do to the array what it likes, and an exception leaves it as it was.
void sort_by(Array& array, asIScriptFunction* less) {
    array.require_unfrozen();
    array.add_ref();
    const Owned<Array> kept(&array), items(Array::make(array.item())), sorted(Array::make(array.item()));
    items->append_all(array);
    for (const int index : sorted_indices(*items, less)) sorted->append(items->at(index));
    array.swap_contents(*sorted);
}

int last_index(const Array& array) {
    if (array.size() == 0) throw Error("an empty array has no last item");
    return array.size() - 1;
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

void add_reading(Members& array) {
    array.indexer("const T& opIndex(int) const", asMETHOD(Array, at));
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

void add_changing(Members& array) {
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
}

} // namespace

void add_array(asIScriptEngine& engine) {
    constexpr const char* kName = "array<T>";
    constexpr const char* kLess = "bool array<T>::less(const T&in left, const T&in right)";
    Container::declare(engine, "array<class T>", kName);
    require_registered(engine.RegisterFuncdef(kLess), kLess);
    Members array(engine, kName);
    add_factories(array);
    add_reading(array);
    add_changing(array);
    require_registered(engine.RegisterDefaultArrayType(kName), kName);
}

} // namespace tutti::as
