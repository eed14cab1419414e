#include "ui/transfers/syncwatchrow.h"

#include "ui/transfers/transferrow.h"

#include <QTime>

namespace Podhatch {

SyncWatchRow::SyncWatchRow(Transfer &first, QWidget *parent)
    : ActivityRow(titleOf(first.request()), parent)
    , m_request(first.request())
    , m_watch(m_request.sources.first())
{
    setObjectName("syncWatch");
    m_request.sync->approvedDeletions.reset();
    m_retry.setSingleShot(true);
    m_retry.callOnTimeout(this, &SyncWatchRow::sync);
    connect(&m_watch, &FolderWatch::changed, this, &SyncWatchRow::sync);
    present("sync", Tone::Accent, tr("Watching for changes"));
    follow(first);
}

void SyncWatchRow::sync()
{
    m_isDue = m_isBusy;
    if (std::exchange(m_isBusy, true))
        return;
    auto *transfer = new Transfer(m_request, this);
    follow(*transfer);
    transfer->start();
}

void SyncWatchRow::follow(Transfer &transfer)
{
    const bool isOwn = transfer.parent() == this;
    connect(&transfer, &Transfer::stateChanged, this, [this, &transfer, isOwn] {
        if (isOwn)
            transfer.answer({Conflict::Skip, true}); // Nobody is there to ask.
        if (transfer.state() != Transfer::State::Ended)
            return;
        transfer.disconnect(this);
        if (isOwn)
            transfer.deleteLater();
        m_isBusy = false;

        const CopyResult &result = transfer.result();
        if (result.error && result.error->kind == Error::Kind::Cancelled) {
            deleteLater();
            return;
        }
        if (isOwn && !result.paths.isEmpty()) {
            m_lastChange = tr(" · synced %1 at %2").arg(result.summary(), QTime::currentTime().toString());
            emit synced();
        }
        if (result.isWhole()) {
            present("sync", Tone::Accent, tr("Watching for changes") + m_lastChange);
        } else {
            present("failed", Tone::Bad,
                    tr("%1 It is tried again shortly.")
                        .arg(result.error ? result.error->message : result.failures().first()));
            m_retry.start(std::chrono::seconds(30));
        }
        if (m_isDue)
            sync();
    });
}

void SyncWatchRow::present(const char *iconName, Tone tone, const QString &status)
{
    say(iconName, tone, status);
    addButton(tr("Stop watching"), "stopWatchingButton", [this] {
        // Its partial files are on no record, so it must get to remove them.
        Transfer *running =
            m_isBusy ? findChildren<Transfer *>().value(findChildren<Transfer *>().size() - 1) : nullptr;
        running ? running->cancel() : deleteLater();
    });
}

} // namespace Podhatch
