#include "tools/texture_files.h"

#include "document/amend.h"
#include "formats/image_files.h"
#include "surface/packing.h"
#include "tools/work.h"

GPtrArray *rgs_texture_files_list(const RgsDocument *document)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_IMAGE); slot++) {
        const RgsImage *image = rgs_image_at(document, slot);
        char *named = image ? rgs_image_file(document, image->object.id) : NULL;
        if (named)
            g_ptr_array_add(paths, named);
        else if (image)
            rgs_packing_list_files(image->bytes, paths);
    }
    return paths;
}

// An assigned image is a copy, which only a save brings up to date.
static bool has_other_copies(const RgsDocument *document, const RgsDocument *other)
{
    for (uint32_t slot = 0; slot < rgs_document_slots(document, RGS_KIND_IMAGE); slot++) {
        if (rgs_image_at(document, slot) == rgs_image_at(other, slot))
            continue;
        g_autofree char *named = rgs_image_file(document, rgs_id_make(RGS_KIND_IMAGE, slot));
        if (!named)
            return true;
    }
    return false;
}

typedef struct Job {
    RgsDocument *fork;
    RgsReport *report;
} Job;

static void read_files(void *data)
{
    const Job *job = data;
    g_autoptr(RgsCall) call = rgs_call_new(rgs_command_find("material reload", NULL));
    rgs_call_run(call, job->fork, job->report, NULL);
}

bool rgs_texture_files_reload(RgsSession *session)
{
    RgsDocument *document = session->document;
    const uint64_t revision = rgs_document_revision(document);
    g_autoptr(RgsDocument) fork = rgs_document_fork(document);
    g_autoptr(RgsReport) report = rgs_report_new();
    rgs_work_run(session, "Reloading textures…", read_files, &(Job){fork, report});
    // A field that lost the keyboard meanwhile has set its value.
    if (revision != rgs_document_revision(document) || rgs_document_in_transaction(document))
        return false;
    if (rgs_document_steps_done(fork) > 0) {
        if (has_other_copies(fork, document))
            rgs_session_mark_unsaved(session, session->saved_revision);
        rgs_document_begin(document);
        rgs_document_adopt(document, fork);
        rgs_document_amend(document);
        rgs_session_tell(session, RGS_NOTICE_PASSING, report->text->str);
    }
    rgs_session_add_warnings(session, report->warnings);
    return true;
}
