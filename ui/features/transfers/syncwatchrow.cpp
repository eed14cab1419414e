#include "ui/features/transfers/syncwatchrow.h"

#include "ui/features/transfers/transferrow.h"

#include <QPointer>
#include <QTime>

namespace Podhatch {

namespace {

// One record serves every round, so that the watch notices when the pod is replaced.
SyncWatch::Records oneRecordIn(const QString &folder)
{
    return [folder, record = TransferRecord::Ptr()](const CopyRequest &request) mutable {
        if (!record)
            record = std::make_shared<TransferRecord>(request, folder, true);
        return record;
    };
}

} // namespace

SyncWatchRow::SyncWatchRow(Transfer &first, const QString &recordFolder, QWidget *parent)
    : ActivityRow(titleOf(first.request()), parent)
    , m_watch(first.request(), first.consent(), oneRecordIn(recordFolder))
{
    setObjectName("syncWatch");
    connect(&m_watch, &SyncWatch::roundStarted, this, [this, limit = first.speedLimit()](Transfer *round) {
        round->setSpeedLimit(limit);
        takeQuestions(round);
    });
    connect(&m_watch, &SyncWatch::roundEnded, this, [this](const CopyResult &result) {
        if (!result.paths.isEmpty()) {
            m_lastChange =
                tr("Watching for changes · synced %1 at %2").arg(result.summary(), QTime::currentTime().toString());
            emit synced();
        }
        showResult(result);
    });
    connect(&m_watch, &SyncWatch::holdChanged, this, &SyncWatchRow::showHold);
    connect(&m_watch, &SyncWatch::stopped, this, &QObject::deleteLater);
    showHold();
    waitFor(first);
}

void SyncWatchRow::waitFor(Transfer &first)
{
    connect(&first, &Transfer::stateChanged, this, [this, &first] {
        if (first.state() != Transfer::State::Ended)
            return;
        first.disconnect(this);
        const CopyResult &result = first.result();
        if (result.error && result.error->kind == Error::Kind::Cancelled) {
            m_watch.stop();
            return;
        }
        showResult(result);
        m_watch.carryOn(result);
    });
}

void SyncWatchRow::takeQuestions(Transfer *round)
{
    connect(round, &Transfer::stateChanged, this, [this, round = QPointer(round)] {
        if (round->state() != Transfer::State::Asking)
            return;
        if (round->question().kind != CopyQuestion::Kind::PodReplaced) {
            round->answer({Conflict::Skip, true});
            return;
        }
        present("warning", Tone::Warning, round->question().text);
        addButton(tr("Continue with the new pod"), "continueButton", [round] {
            if (round)
                round->answer({Conflict::Replace});
        });
    });
}

void SyncWatchRow::showHold()
{
    if (m_watch.hold())
        present("lock", Tone::Warning, tr("Paused. %1").arg(m_watch.hold()->message));
    else
        present("sync", Tone::Accent, tr("Watching for changes"));
}

void SyncWatchRow::showResult(const CopyResult &result)
{
    if (m_watch.hold())
        return;
    if (result.isWhole()) {
        present("sync", Tone::Accent, m_lastChange.isEmpty() ? tr("Watching for changes") : m_lastChange);
        return;
    }
    const QString cause = result.error ? result.error->message : result.failures().first();
    present("failed", Tone::Bad, tr("%1 It is tried again shortly.").arg(cause));
}

void SyncWatchRow::present(const char *iconName, Tone tone, const QString &status)
{
    // A round that changes nothing must not replace the button under the mouse.
    if (std::exchange(m_shown, status) == status)
        return;
    say(iconName, tone, status);
    addButton(tr("Stop watching"), "stopWatchingButton", [this] { m_watch.stop(); });
}

} // namespace Podhatch
