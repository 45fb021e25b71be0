#include "library/script_sort.h"

#include <tutti/diagnostic.h>

#include <array>
#include <cstring>
#include <numeric>

namespace tutti::as {
namespace {

struct OrderParameter {
    int type_id = 0;
    bool is_reference = false;
};

int without_handle(int type_id) { return type_id & ~(asTYPEID_OBJHANDLE | asTYPEID_HANDLETOCONST); }

std::array<OrderParameter, 2> parameters_of(const asIScriptFunction* less, const Element& item) {
    if (!less) throw Error("null handle");
    std::array<OrderParameter, 2> parameters;
    bool fits = less->GetReturnTypeId() == asTYPEID_BOOL && less->GetParamCount() == parameters.size();
    for (asUINT index = 0; fits && index < parameters.size(); ++index) {
        asDWORD modifiers = 0;
        less->GetParam(index, &parameters[index].type_id, &modifiers);
        parameters[index].is_reference = (modifiers & asTM_INOUTREF) != 0;
        fits = without_handle(parameters[index].type_id) == without_handle(item.type_id());
    }
    if (!fits) throw Error("the function that sort is given must take two of the array's items and return bool");
    return parameters;
}

/// Calls a script's `less` on the context of the script that is sorting, so that whatever stops one stops both.
class ScriptOrder {
public:
    ScriptOrder(asIScriptFunction* less, const Element& item)
        : less_(less), item_(item), parameters_(parameters_of(less, item)), context_(*asGetActiveContext()) {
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
        if (context_.Prepare(less_) < 0) throw Error("Stack overflow");
        pass(0, const_cast<void*>(left));
        pass(1, const_cast<void*>(right));
        switch (context_.Execute()) {
        case asEXECUTION_FINISHED: return context_.GetReturnByte() != 0;
        case asEXECUTION_EXCEPTION: throw Error(context_.GetExceptionString());
        default: throw Error("the comparison of a sort was interrupted");
        }
    }

private:
    void pass(asUINT index, void* slot) {
        const auto [type_id, is_reference] = parameters_[index];
        void* object = item_.is_handle() ? handle_in(slot) : slot;
        if (!object && !is_handle_id(type_id)) throw Error("null handle");
        if (is_reference)
            context_.SetArgAddress(index, is_handle_id(type_id) ? slot : object);
        else if (type_id & asTYPEID_MASK_OBJECT)
            context_.SetArgObject(index, object);
        else
            std::memcpy(context_.GetAddressOfArg(index), slot, item_.size());
    }

    asIScriptFunction* less_;
    Element item_;
    std::array<OrderParameter, 2> parameters_;
    asIScriptContext& context_;
};

/// A stable merge sort. Unlike std::stable_sort, it stays within bounds when `less` contradicts itself.
std::vector<int> sorted_indices(const Array& items, asIScriptFunction* less) {
    ScriptOrder order(less, items.item());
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

} // namespace

void sort_by(Array& array, asIScriptFunction* less) {
    array.require_unfrozen();
    array.add_ref();
    const Owned<Array> kept(&array), items(Array::make(array.item())), sorted(Array::make(array.item()));
    items->append_all(array);
    for (const int index : sorted_indices(*items, less)) sorted->append(items->at(index));
    array.swap_contents(*sorted);
}

} // namespace tutti::as
