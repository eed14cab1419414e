#include "core/helm/revisioncontent.h"

#include "core/base/tr.h"
#include "core/threads/threads.h"

namespace Podhatch {

namespace {

Result<RevisionContent> contentFrom(const RevisionContent::Records &records, const RevisionContent::Request &request)
{
    using Aspect = RevisionContent::Aspect;
    const HelmRecord record = records.value(request.revision.recordKey());
    RevisionContent content;
    content.records = records;
    if (request.aspect == Aspect::Objects) {
        const Result<HelmManifest> manifest = HelmManifest::of(record);
        if (!manifest)
            return manifest.error();
        content.objects = manifest->objects;
    } else if (request.aspect == Aspect::Manifest) {
        const Result<QString> text = HelmTexts::manifest(record, request.secrets);
        if (!text)
            return text.error();
        content.text = *text;
    } else if (request.aspect == Aspect::Notes) {
        // A template can write a value in any form, so no search for it would be safe.
        const QString notes = HelmTexts::notes(record);
        content.isWithheld = !notes.isEmpty() && request.secrets == Secrets::Masked;
        content.text = content.isWithheld ? QString() : notes;
    } else if (request.aspect != Aspect::Changes) {
        content.text = HelmTexts::values(request.aspect == Aspect::SuppliedValues ? record.suppliedValues
                                                                                  : record.computedValues(),
                                         request.secrets);
    } else {
        const HelmRecord earlier = request.earlier ? records.value(request.earlier->recordKey()) : HelmRecord();
        const Result<QList<HelmTexts::Change>> changes = HelmTexts::changes(earlier, record, request.secrets);
        if (!changes)
            return changes.error();
        content.changes = *changes;
    }
    return content;
}

} // namespace

Job<RevisionContent> *RevisionContent::load(const ClusterPtr &cluster, const Request &request, const Records &known,
                                            QObject *owner)
{
    return runOnWorker<RevisionContent>(owner, [cluster, request, known](Worker &worker) -> Result<RevisionContent> {
        Records records;
        for (const HelmRevision &revision : {request.revision, request.earlier.value_or(request.revision)}) {
            const QString key = revision.recordKey();
            if (records.contains(key))
                continue;
            const Result<HelmRecord> record =
                known.contains(key) ? Result(known.value(key)) : HelmRecord::fetch(cluster, revision, worker);
            if (!record) {
                Error error = record.error();
                if (error.kind == Error::Kind::Damaged)
                    error.message = Tr::tr("Revision %1 cannot be read. %2").arg(revision.number).arg(error.message);
                return error;
            }
            records.insert(key, *record);
        }
        return contentFrom(records, request);
    });
}

} // namespace Podhatch
