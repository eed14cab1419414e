#include "ui/features/transfers/transferrow.h"

#include "core/files/filepath.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/transfers/pathresults.h"

#include <QCheckBox>
#include <QPushButton>

namespace Podhatch {

namespace {

const char *iconNameOf(const CopyRequest &request)
{
    if (request.sync)
        return "sync";
    return request.to->isLocal() ? "download" : "upload";
}

} // namespace

QString titleOf(const CopyRequest &request)
{
    return TransferRow::tr("%1 → %2: %3")
        .arg(FilePath::displayNames(request.sources), request.to->longTitle(),
             FilePath::display(FilePath::cleaned(request.destination)));
}

TransferRow::TransferRow(Transfer &transfer, TransferQueue &queue, QWidget *parent)
    : ActivityRow(titleOf(transfer.request()), parent)
    , m_transfer(transfer)
    , m_queue(queue)
{
    connect(&transfer, &Transfer::stateChanged, this, &TransferRow::showState);
    connect(&transfer, &Transfer::progressed, this, &TransferRow::showProgress);
    connect(&transfer, &QObject::destroyed, this, [this] { delete this; });
    showState();
}

void TransferRow::showState()
{
    const CopyRequest &request = m_transfer.request();
    const CopyProgress &progress = m_transfer.progress();
    switch (m_transfer.state()) {
    case Transfer::State::Queued:
        say("waiting", Tone::Muted, tr("Waiting for its turn"));
        addButton(tr("Pause"), "pauseButton", [this] { m_transfer.pause(); });
        break;
    case Transfer::State::Running:
        say(iconNameOf(request), Tone::Accent, {});
        showProgress();
        addButton(tr("Pause"), "pauseButton", [this] { m_transfer.pause(); });
        break;
    case Transfer::State::Asking:
        showQuestion();
        break;
    case Transfer::State::Paused:
        say("pause", Tone::Muted,
            progress.bytesTotal == 0
                ? tr("Paused")
                : tr("Paused at %1 of %2").arg(formatSize(progress.bytesDone), formatSize(progress.bytesTotal)));
        if (progress.bytesTotal > 0)
            showBar(progress.fraction());
        addButton(tr("Resume"), "resumeButton", [this] { m_transfer.enqueue(); });
        break;
    case Transfer::State::Stopping:
        say("waiting", Tone::Muted, tr("Stopping…"));
        return;
    case Transfer::State::Ended:
        showResult();
        return;
    }
    addButton(tr("Cancel"), "cancelButton", [this] { m_transfer.cancel(); });
}

void TransferRow::showProgress()
{
    const CopyProgress &progress = m_transfer.progress();
    if (m_transfer.state() != Transfer::State::Running)
        return;
    setStatus(progress.text(), progress.setback);
    showBar(progress.phase == CopyProgress::Phase::Scanning ? std::nullopt : std::optional(progress.fraction()));
}

void TransferRow::showQuestion()
{
    const CopyQuestion &question = m_transfer.question();
    say("warning", Tone::Warning, question.text);
    if (question.kind == CopyQuestion::Kind::PodReplaced) {
        addButton(tr("Continue with the new pod"), "continueButton",
                  [this] { m_transfer.answer({Conflict::Replace}); });
        return;
    }
    auto *forAll = new QCheckBox(tr("Apply to all"));
    forAll->setObjectName("forAllBox");
    addControl(forAll);
    const auto offer = [this, forAll](const QString &text, const char *name, Conflict choice) {
        addButton(text, name, [this, forAll, choice] {
            const CopyAnswer answer{choice, forAll->isChecked()};
            askPermit(m_transfer.request().changedCluster(), riskOf(choice), tr("Overwrite"), this,
                      [this, answer](const Result<Permit> &permit) { m_transfer.answer(answer, Consent::of(permit)); });
        });
    };
    if (question.kind == CopyQuestion::Kind::InPlace) {
        offer(tr("Write in place"), "inPlaceButton", Conflict::Replace);
    } else {
        if (question.canReplace) {
            offer(tr("Overwrite"), "overwriteButton", Conflict::Replace);
            offer(tr("If newer"), "newerButton", Conflict::NewerOnly);
        }
        offer(tr("Rename"), "renameButton", Conflict::Rename);
    }
    offer(tr("Skip"), "skipButton", Conflict::Skip);
}

void TransferRow::showResult()
{
    const CopyResult &result = m_transfer.result();
    const auto with = [](const QString &first, const QStringList &more) {
        return QStringList(QStringList{first} + more.mid(0, 2)).join(u'\n')
             + (more.size() > 2 ? tr(" (And %1 more.)").arg(more.size() - 2) : QString());
    };
    const bool isCancelled = result.error && result.error->kind == Error::Kind::Cancelled;
    if (isCancelled)
        say("skipped", Tone::Muted,
            with(result.warnings.isEmpty() ? tr("Cancelled. No partial file is left.") : tr("Cancelled."),
                 result.warnings));
    else if (result.error)
        say("failed", Tone::Bad, with(result.error->text(), result.warnings));
    else if (!result.isWhole())
        say("failed", Tone::Bad, with(tr("Incomplete: %1.").arg(result.summary()), result.failures()));
    else if (!result.warnings.isEmpty())
        say("warning", Tone::Warning, with(tr("Done: %1.").arg(result.summary()), result.warnings));
    else if (result.outages > 0)
        say("passed", Tone::Good,
            (result.outages == 1 ? tr("Done: %1, resumed once.")
                                 : tr("Done: %1, resumed %n times.", nullptr, result.outages))
                .arg(result.summary()));
    else
        say("passed", Tone::Good, tr("Done: %1.").arg(result.summary()));

    if (result.paths.size() > 1 || result.warnings.size() > 2)
        addButton(tr("Details"), "detailsButton",
                  [this] { showPathResults(m_transfer.request(), m_transfer.result(), window()); });
    if (!result.isWhole())
        addButton(result.canResume && !isCancelled ? tr("Resume") : tr("Try again"), "resumeButton",
                  [this] { m_transfer.enqueue(); });
    if (result.canResume)
        addButton(isCancelled ? tr("Clean up") : tr("Cancel"), "cancelButton", [this] { m_transfer.cancel(); });
    // Partial files stay on record until removing them has at least been tried.
    if (!result.canResume || isCancelled)
        addDismissButton(tr("Dismiss"), [this] { m_queue.remove(&m_transfer); });
}

} // namespace Podhatch
