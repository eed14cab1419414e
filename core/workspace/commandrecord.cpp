#include "core/workspace/commandrecord.h"

#include "core/files/filepath.h"
#include "core/transfer/copier.h"
#include "core/workspace/workspace.h"

namespace Podhatch {

static constexpr int keptDays = 7;

TransferRecord::Ptr recordForCommand(Workspace &workspace, const CopyRequest &request)
{
    if (request.sync && request.sync->dryRun)
        return std::make_shared<TransferRecord>(request, QString(), false);
    const QString folder = TransferRecord::folderIn(workspace.settingsFolder());
    auto record = std::make_shared<TransferRecord>(request, folder, false);
    QList<Error> problems;
    StoredPlaces places([&workspace](const ContextId &id) { return workspace.cluster(id); });
    for (const TransferRecord::Stored &stored : TransferRecord::takeStored(folder, problems)) {
        if (stored.isFromWindow() || !TransferRecord::leadsTo(stored, *request.to))
            continue;
        const auto earlier = std::make_shared<TransferRecord>(stored, places);
        CopyRequest obsolete = earlier->request();
        obsolete.to = request.to; // Only this command's own leave may start a helper pod.
        const bool isSuperseded =
            earlier->request().destination == request.destination
            && FilePath::name(earlier->request().sources.first()) == FilePath::name(request.sources.first());
        if (earlier->describes(request) && record->memory().stagedIn.isEmpty()) {
            record = earlier;
            record->takeOver(request);
        } else if ((isSuperseded || stored.saved().daysTo(QDateTime::currentDateTimeUtc()) > keptDays)
                   && discardPartialFiles(obsolete, earlier->memory())) {
            earlier->setWanted(false);
            (void)earlier->sync();
        }
    }
    return record;
}

} // namespace Podhatch
