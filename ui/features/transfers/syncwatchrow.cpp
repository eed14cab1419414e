#include "ui/features/transfers/syncwatchrow.h"

#include "core/containerfiles/containerfilesystem.h"
#include "ui/features/transfers/transferrow.h"

#include <QDateTime>

namespace Podhatch {

namespace {

CopyRequest forWatching(CopyRequest request)
{
    request.sync->approvedDeletions.reset();
    request.sync->watchedSince = QDateTime::currentSecsSinceEpoch();
    return request;
}

} // namespace

SyncWatchRow::SyncWatchRow(Transfer &first, const QString &recordFolder, QWidget *parent)
    : ActivityRow(titleOf(first.request()), parent)
    , m_rounds(std::make_shared<TransferRecord>(forWatching(first.request()), recordFolder, true))
    , m_watch(first.request().sources.first())
{
    setObjectName("syncWatch");
    connect(&m_watch, &FolderWatch::changed, this, &SyncWatchRow::sync);
    present("sync", Tone::Accent, tr("Watching for changes"));
    follow(first);
    follow(m_rounds);
    if (const ContainerFileSystem *container = asContainer(first.request().to))
        connect(container->cluster().get(), &Cluster::marksChanged, this, &SyncWatchRow::followMark);
}

void SyncWatchRow::followMark()
{
    const Result<Done> allowed = asContainer(m_rounds.request().to)->cluster()->allowChange();
    const bool wasHeld = std::exchange(m_isHeld, !allowed);
    if (!allowed) {
        present("lock", Tone::Warning, tr("Paused. %1").arg(allowed.error().message));
    } else if (wasHeld) {
        present("sync", Tone::Accent, tr("Watching for changes"));
        sync();
    }
}

void SyncWatchRow::sync()
{
    if (m_isHeld)
        return;
    m_isDue = m_isBusy;
    if (std::exchange(m_isBusy, true))
        return;
    m_rounds.enqueue();
    m_rounds.start();
}

void SyncWatchRow::follow(Transfer &transfer)
{
    const bool isOwn = &transfer == &m_rounds;
    connect(&transfer, &Transfer::stateChanged, this, [this, &transfer, isOwn] {
        if (isOwn && transfer.state() == Transfer::State::Asking
            && transfer.question().kind == CopyQuestion::Kind::PodReplaced) {
            present("warning", Tone::Warning, transfer.question().text);
            addButton(tr("Continue with the new pod"), "continueButton",
                      [this] { m_rounds.answer({Conflict::Replace}); });
        } else if (isOwn) {
            transfer.answer({Conflict::Skip, true});
        }
        if (transfer.state() != Transfer::State::Ended)
            return;
        if (!isOwn)
            transfer.disconnect(this);
        m_isBusy = false;

        const CopyResult &result = transfer.result();
        if (result.error && result.error->kind == Error::Kind::Cancelled) {
            deleteLater();
            return;
        }
        if (isOwn && !result.paths.isEmpty()) {
            m_lastChange =
                tr("Watching for changes · synced %1 at %2").arg(result.summary(), QTime::currentTime().toString());
            emit synced();
        }
        if (m_isHeld)
            return;
        if (result.isWhole()) {
            present("sync", Tone::Accent, m_lastChange.isEmpty() ? tr("Watching for changes") : m_lastChange);
        } else {
            present("failed", Tone::Bad,
                    tr("%1 It is tried again shortly.")
                        .arg(result.error ? result.error->message : result.failures().first()));
            m_watch.remindLater();
        }
        if (m_isDue)
            sync();
    });
}

void SyncWatchRow::present(const char *iconName, Tone tone, const QString &status)
{
    // A round that changes nothing must not replace the button under the mouse.
    if (std::exchange(m_shown, status) == status)
        return;
    say(iconName, tone, status);
    addButton(tr("Stop watching"), "stopWatchingButton", [this] { m_rounds.cancel(); });
}

} // namespace Podhatch
