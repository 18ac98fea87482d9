// Transactions, the history of steps, and telling listeners of both.
#include "document/amend.h"
#include "document/document_private.h"
#include "document/hierarchy.h"
#include "document/keying.h"
#include "document/object_private.h"

// Holds whichever version of an object is not in its slot, so that undo and redo are the same exchange.
typedef struct Swap {
    RgsId id;
    RgsObject *other;
} Swap;

typedef struct RgsJournalStep {
    RgsStep description;
    uint64_t serial;
    GArray *swaps;
    uint32_t other_slots[RGS_KIND_COUNT];
} Step;

typedef struct Listening {
    RgsListener listener;
    void *data;
} Listening;

static void clear_swap(void *swap)
{
    rgs_object_unref(((Swap *)swap)->other);
}

static void free_step(void *data)
{
    Step *step = data;
    g_free(step->description.label);
    g_free(step->description.recipe);
    g_array_unref(step->swaps);
    g_free(step);
}

void rgs_journal_start(RgsDocument *document)
{
    document->steps = g_ptr_array_new_with_free_func(free_step);
    document->unannounced = rgs_ids_new();
    document->listeners = g_array_new(FALSE, FALSE, sizeof(Listening));
}

void rgs_journal_end(RgsDocument *document)
{
    g_clear_pointer(&document->open, free_step);
    g_ptr_array_unref(document->steps);
    g_array_unref(document->unannounced);
    g_array_unref(document->listeners);
}

static void note_in_indexes(const RgsDocument *document, RgsId id)
{
    rgs_name_index_note(document->name_index, id);
    rgs_placable_index_note(document->placable_index, id);
}

static void note_changes(RgsDocument *document, const Step *step)
{
    for (uint32_t i = 0; i < step->swaps->len; i++) {
        const Swap *swap = &g_array_index(step->swaps, Swap, i);
        g_array_append_val(document->unannounced, swap->id);
        document->hierarchy_revision +=
            rgs_hierarchy_differs(rgs_id_kind(swap->id), swap->other, rgs_document_get(document, swap->id));
    }
}

uint64_t rgs_hierarchy_revision(const RgsDocument *document)
{
    return document->hierarchy_revision;
}

static void announce(RgsDocument *document)
{
    g_autoptr(GArray) ids = g_steal_pointer(&document->unannounced);
    document->unannounced = rgs_ids_new();
    RgsChangeSet changes = {(const RgsId *)ids->data, ids->len, .is_preview = document->open != NULL};
    for (uint32_t i = 0; i < ids->len; i++)
        changes.kinds |= 1U << rgs_id_kind(rgs_ids_at(ids, i));
    for (uint32_t i = 0; i < document->listeners->len && changes.count > 0; i++) {
        const Listening listening = g_array_index(document->listeners, Listening, i);
        listening.listener(&changes, listening.data);
    }
}

// Goes from before the step to after it, or back. Slot counts go along, so that undo gives back unused ids.
static void exchange(RgsDocument *document, Step *step)
{
    uint32_t slots[RGS_KIND_COUNT];
    for (int kind = 0; kind < RGS_KIND_COUNT; kind++) {
        slots[kind] = document->objects[kind]->len;
        g_ptr_array_set_size(document->objects[kind], (int)MAX(slots[kind], step->other_slots[kind]));
    }
    for (uint32_t i = 0; i < step->swaps->len; i++) {
        Swap *swap = &g_array_index(step->swaps, Swap, i);
        RgsObject *present = *rgs_document_place(document, swap->id);
        *rgs_document_place(document, swap->id) = swap->other;
        swap->other = present;
        note_in_indexes(document, swap->id);
    }
    for (int kind = 0; kind < RGS_KIND_COUNT; kind++) {
        g_ptr_array_set_size(document->objects[kind], (int)step->other_slots[kind]);
        step->other_slots[kind] = slots[kind];
    }
    note_changes(document, step);
}

void rgs_document_begin(RgsDocument *document)
{
    g_assert(!document->open);
    Step *step = g_new0(Step, 1);
    step->serial = ++document->last_serial;
    step->swaps = g_array_new(FALSE, FALSE, sizeof(Swap));
    g_array_set_clear_func(step->swaps, clear_swap);
    for (int kind = 0; kind < RGS_KIND_COUNT; kind++)
        step->other_slots[kind] = document->objects[kind]->len;
    document->open = step;
}

bool rgs_document_in_transaction(const RgsDocument *document)
{
    return document->open != NULL;
}

static void discard_open(RgsDocument *document)
{
    g_assert(document->open);
    exchange(document, document->open);
    g_clear_pointer(&document->open, free_step);
}

void rgs_document_rollback(RgsDocument *document)
{
    discard_open(document);
    announce(document);
}

void rgs_document_restart(RgsDocument *document)
{
    discard_open(document);
    rgs_document_begin(document);
}

bool rgs_document_preview(RgsDocument *document)
{
    g_assert(document->open);
    note_changes(document, document->open);
    const bool has_changes = document->unannounced->len > 0;
    announce(document);
    return has_changes;
}

bool rgs_document_commit(RgsDocument *document, const char *label, const char *recipe)
{
    g_assert(document->open);
    if (document->open->swaps->len == 0) {
        rgs_document_rollback(document);
        return false;
    }
    rgs_keying_settle(document);
    Step *step = g_steal_pointer(&document->open);
    step->description = (RgsStep){g_strdup(label), g_strdup(recipe), step->serial};
    g_ptr_array_set_size(document->steps, (int)document->steps_done++);
    g_ptr_array_add(document->steps, step);
    note_changes(document, step);
    announce(document);
    return true;
}

void rgs_document_amend(RgsDocument *document)
{
    g_assert(document->open);
    note_changes(document, document->open);
    g_clear_pointer(&document->open, free_step);
    announce(document);
}

// Puts `object` in its slot, and what was there in the journal.
static RgsObject *install(RgsDocument *document, RgsObject *object)
{
    g_assert(document->open);
    const Swap swap = {object->id, *rgs_document_place(document, object->id)};
    g_array_append_val(document->open->swaps, swap);
    object->transaction = document->open->serial;
    *rgs_document_place(document, object->id) = object;
    note_in_indexes(document, object->id);
    return object;
}

static RgsId take_slot(RgsDocument *document, RgsKind kind)
{
    g_ptr_array_add(document->objects[kind], NULL);
    return rgs_id_make(kind, document->objects[kind]->len - 1);
}

RgsObject *rgs_document_add(RgsDocument *document, RgsKind kind, const char *name)
{
    return install(document, rgs_object_new(take_slot(document, kind), name));
}

RgsObject *rgs_document_edit(RgsDocument *document, RgsId id)
{
    g_assert(document->open && rgs_document_get(document, id));
    RgsObject *object = *rgs_document_place(document, id);
    if (object->transaction != document->open->serial)
        return install(document, rgs_object_copy(object));
    note_in_indexes(document, id);
    return object;
}

RgsObject *rgs_document_duplicate(RgsDocument *document, RgsId id, const char *name)
{
    g_assert(rgs_document_get(document, id));
    RgsObject *copy = rgs_document_take(document, *rgs_document_place(document, id));
    rgs_object_set_name(copy, name);
    return copy;
}

RgsObject *rgs_document_take(RgsDocument *document, const RgsObject *object)
{
    RgsObject *copy = rgs_object_copy(object);
    copy->id = take_slot(document, rgs_id_kind(object->id));
    return install(document, copy);
}

void rgs_document_delete(RgsDocument *document, RgsId id)
{
    rgs_object_unref(rgs_document_edit(document, id));
    *rgs_document_place(document, id) = NULL;
}

void rgs_document_adopt(RgsDocument *document, const RgsDocument *fork)
{
    g_assert(document->open);
    // No later transaction may take one of the fork's objects for a copy of its own.
    document->last_serial = MAX(document->last_serial, fork->last_serial) + 1;
    document->open->serial = document->last_serial;
    for (RgsKind kind = 0; kind < RGS_KIND_COUNT; kind++) {
        g_ptr_array_set_size(document->objects[kind], (int)fork->objects[kind]->len);
        for (uint32_t slot = 0; slot < fork->objects[kind]->len; slot++) {
            const RgsId id = rgs_id_make(kind, slot);
            const RgsObject *object = *rgs_document_place(fork, id);
            if (object && object != *rgs_document_place(document, id))
                install(document, (RgsObject *)rgs_object_ref(object));
            else if (!object && *rgs_document_place(document, id))
                rgs_document_delete(document, id);
        }
    }
}

void rgs_document_go_to_step(RgsDocument *document, uint32_t count)
{
    g_assert(!document->open);
    while (document->steps_done > count)
        exchange(document, document->steps->pdata[--document->steps_done]);
    while (document->steps_done < MIN(count, document->steps->len))
        exchange(document, document->steps->pdata[document->steps_done++]);
    announce(document);
}

bool rgs_document_undo(RgsDocument *document)
{
    if (document->steps_done == 0)
        return false;
    rgs_document_go_to_step(document, document->steps_done - 1);
    return true;
}

bool rgs_document_redo(RgsDocument *document)
{
    if (document->steps_done == document->steps->len)
        return false;
    rgs_document_go_to_step(document, document->steps_done + 1);
    return true;
}

uint32_t rgs_document_step_count(const RgsDocument *document)
{
    return document->steps->len;
}

uint32_t rgs_document_steps_done(const RgsDocument *document)
{
    return document->steps_done;
}

const RgsStep *rgs_document_step(const RgsDocument *document, uint32_t index)
{
    return index < document->steps->len ? &((const Step *)document->steps->pdata[index])->description : NULL;
}

void rgs_document_forget_history(RgsDocument *document)
{
    document->first_revision = rgs_document_revision(document);
    document->steps_done = 0;
    g_ptr_array_set_size(document->steps, 0);
}

uint64_t rgs_document_revision(const RgsDocument *document)
{
    if (document->steps_done == 0)
        return document->first_revision;
    return ((const Step *)document->steps->pdata[document->steps_done - 1])->serial;
}

void rgs_document_listen(RgsDocument *document, RgsListener listener, void *data)
{
    const Listening listening = {listener, data};
    g_array_append_val(document->listeners, listening);
}
