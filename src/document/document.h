// The document: objects by id, and the journal that makes every change undoable. Not thread-safe.
#pragma once

#include "document/object.h"

typedef struct RgsDocument RgsDocument;

RgsDocument *rgs_document_new(void);
void rgs_document_free(RgsDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsDocument, rgs_document_free)

// A document with the same content and no history, which another thread may use while this one is in use.
// They share their objects, so it is quick. If a transaction is open, free it before that goes on.
RgsDocument *rgs_document_fork(const RgsDocument *document);

// In a transaction: makes the content that of a fork, which must then only be freed. The document must not
// have changed since it was forked.
void rgs_document_adopt(RgsDocument *document, const RgsDocument *fork);

// One more than the highest slot in use, empty slots included.
uint32_t rgs_document_slots(const RgsDocument *document, RgsKind kind);

// NULL for RGS_NONE and for a deleted object. The pointer goes stale when that object is next edited.
const RgsObject *rgs_document_get(const RgsDocument *document, RgsId id);

// The file's default scene, else its first, else RGS_NONE.
RgsId rgs_document_shown_scene(const RgsDocument *document);

// What a reader keeps of the file so that a save can lose nothing. The document frees it.
typedef struct RgsOrigin {
    RgsId default_scene;
    void *data;
    GDestroyNotify free_data;
} RgsOrigin;

void rgs_document_set_origin(RgsDocument *document, RgsOrigin origin);
const RgsOrigin *rgs_document_origin(const RgsDocument *document);

// Every change happens between a begin and a commit or rollback. Transactions do not nest.
void rgs_document_begin(RgsDocument *document);
bool rgs_document_in_transaction(const RgsDocument *document);

// Ends the transaction as one undo step; false, and no step, if it touched nothing. `label` is for people
// ("Mirror Clip"); `recipe` holds the command lines that repeat the step, or is NULL.
bool rgs_document_commit(RgsDocument *document, const char *label, const char *recipe);
void rgs_document_rollback(RgsDocument *document);

// Takes back all that the open transaction did and keeps it open: a drag is recomputed from its start.
void rgs_document_restart(RgsDocument *document);

// Tells the listeners what the open transaction has changed so far, so that they can follow a drag. False if
// there was nothing to tell.
bool rgs_document_preview(RgsDocument *document);

// A new object with glTF's defaults, and a copy of an object that may be changed. Both pointers are writable
// until the transaction ends or restarts.
RgsObject *rgs_document_add(RgsDocument *document, RgsKind kind, const char *name);
RgsObject *rgs_document_edit(RgsDocument *document, RgsId id);

// A new object with the content of `id`, including what its file said of it.
RgsObject *rgs_document_duplicate(RgsDocument *document, RgsId id, const char *name);

// The same for an object of another document. The caller makes its ids and its source hold in this one.
RgsObject *rgs_document_take(RgsDocument *document, const RgsObject *object);

// The caller first removes whatever refers to it.
void rgs_document_delete(RgsDocument *document, RgsId id);

// False if there is no such step.
bool rgs_document_undo(RgsDocument *document);
bool rgs_document_redo(RgsDocument *document);

// Undoes or redoes until `count` steps are done, or all there are. Listeners are told once.
void rgs_document_go_to_step(RgsDocument *document, uint32_t count);

typedef struct RgsStep {
    char *label;
    char *recipe;
    uint64_t revision; // The document's, once the step is done.
} RgsStep;

// The steps before rgs_document_steps_done can be undone; those from there on can be redone.
uint32_t rgs_document_step_count(const RgsDocument *document);
uint32_t rgs_document_steps_done(const RgsDocument *document);
const RgsStep *rgs_document_step(const RgsDocument *document, uint32_t index);

// Makes the present state the first one, after reading or generating a document.
void rgs_document_forget_history(RgsDocument *document);

// Equal whenever undo and redo have come back to the same state. Compare it with its value at the last save.
uint64_t rgs_document_revision(const RgsDocument *document);

typedef struct RgsChangeSet {
    const RgsId *ids; // Objects that were added, edited or deleted. One may be listed twice.
    uint32_t count;
    uint32_t kinds;  // Bit 1 << kind for each kind among them.
    bool is_preview; // The transaction is still open.
} RgsChangeSet;

// Called once for each commit, rollback, preview, undo and redo. It must not change the document.
typedef void (*RgsListener)(const RgsChangeSet *changes, void *data);

// For as long as the document lasts.
void rgs_document_listen(RgsDocument *document, RgsListener listener, void *data);

// Gives a kind its typed calls. For nodes: rgs_node_get (by id; NULL for another kind's), rgs_node_at (by
// slot), rgs_node_add and rgs_node_edit. NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in
// parentheses.
#define RGS_DECLARE_KIND(Type, noun, KIND)                                                                   \
    static inline const Type *rgs_##noun##_get(const RgsDocument *document, RgsId id)                        \
    {                                                                                                        \
        return rgs_id_kind(id) == (KIND) ? (const Type *)rgs_document_get(document, id) : NULL;              \
    }                                                                                                        \
    static inline const Type *rgs_##noun##_at(const RgsDocument *document, uint32_t slot)                    \
    {                                                                                                        \
        return (const Type *)rgs_document_get(document, rgs_id_make(KIND, slot));                            \
    }                                                                                                        \
    static inline Type *rgs_##noun##_add(RgsDocument *document, const char *name)                            \
    {                                                                                                        \
        return (Type *)rgs_document_add(document, KIND, name);                                               \
    }                                                                                                        \
    static inline Type *rgs_##noun##_edit(RgsDocument *document, RgsId id)                                   \
    {                                                                                                        \
        g_assert(rgs_id_kind(id) == (KIND));                                                                 \
        return (Type *)rgs_document_edit(document, id);                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)
