#include "tools/inspection.h"

#include "surface/check.h"

typedef struct Run {
    GThread *thread; // NULL between runs.
    RgsDocument *fork;
    RgsProfile profile;
    RgsFindings *findings;
    int cancel;
} Run;

struct RgsInspection {
    RgsSession *session;
    const RgsProfile *profile;
    RgsFindings *findings;
    bool is_wanted;
    bool is_current;
    Run run;
};

static gboolean finish(void *data);

static void *check(void *data)
{
    RgsInspection *inspection = data;
    Run *run = &inspection->run;
    run->findings = rgs_check_document(run->fork, (RgsCheckOptions){&run->profile, .cancel = &run->cancel});
    g_idle_add(finish, inspection);
    return NULL;
}

// During a gesture the document cannot be forked; its end brings us back here.
static void start_if_due(RgsInspection *inspection)
{
    const RgsDocument *document = inspection->session->document;
    if (inspection->is_current || !inspection->is_wanted || inspection->run.thread ||
        rgs_document_in_transaction(document))
        return;
    inspection->run = (Run){.fork = rgs_document_fork(document), .profile = *inspection->profile};
    inspection->run.thread = g_thread_new("check", check, inspection);
}

// NULL if the run was cancelled.
static RgsFindings *join(Run *run)
{
    g_thread_join(g_steal_pointer(&run->thread));
    rgs_document_free(run->fork);
    if (run->cancel)
        g_clear_pointer(&run->findings, rgs_findings_free);
    return run->findings;
}

static gboolean finish(void *data)
{
    RgsInspection *inspection = data;
    RgsFindings *findings = join(&inspection->run);
    if (!findings) {
        start_if_due(inspection);
        return G_SOURCE_REMOVE;
    }
    g_autoptr(RgsFindings) old = inspection->findings;
    inspection->findings = findings;
    inspection->is_current = true;
    rgs_session_announce(inspection->session, RGS_CHANGED_FINDINGS);
    return G_SOURCE_REMOVE;
}

static void doubt(RgsInspection *inspection)
{
    inspection->is_current = false;
    g_atomic_int_set(&inspection->run.cancel, true);
}

static void follow_session(void *data, RgsChange changes)
{
    RgsInspection *inspection = data;
    if (changes & RGS_CHANGED_DOCUMENT)
        g_clear_pointer(&inspection->findings, rgs_findings_free);
    if (changes & RGS_CHANGED_CONTENT)
        doubt(inspection);
    start_if_due(inspection);
}

RgsInspection *rgs_inspection_new(RgsSession *session, const RgsProfile *profile)
{
    RgsInspection *inspection = g_new0(RgsInspection, 1);
    inspection->session = rgs_session_ref(session);
    inspection->profile = profile;
    rgs_session_listen(session, RGS_CHANGED_CONTENT | RGS_CHANGED_POSE, follow_session, inspection);
    return inspection;
}

void rgs_inspection_free(RgsInspection *inspection)
{
    rgs_session_unlisten(inspection->session, follow_session, inspection);
    doubt(inspection);
    if (inspection->run.thread) {
        join(&inspection->run);
        g_idle_remove_by_data(inspection);
    }
    g_clear_pointer(&inspection->findings, rgs_findings_free);
    rgs_session_unref(inspection->session);
    g_free(inspection);
}

void rgs_inspection_want(RgsInspection *inspection, bool is_wanted)
{
    inspection->is_wanted = is_wanted;
    start_if_due(inspection);
}

void rgs_inspection_doubt(RgsInspection *inspection)
{
    doubt(inspection);
    start_if_due(inspection);
    rgs_session_announce(inspection->session, RGS_CHANGED_FINDINGS);
}

bool rgs_inspection_is_current(const RgsInspection *inspection)
{
    return inspection->is_current;
}

const RgsFindings *rgs_inspection_findings(const RgsInspection *inspection)
{
    return inspection->findings;
}
