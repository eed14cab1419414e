#include "ui/features/transfers/syncdialog.h"

#include "core/cluster/recovery.h"
#include "core/files/filepath.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/transfers/pathresults.h"
#include "ui/kit/notice.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace Podhatch {

SyncDialog::SyncDialog(CopyRequest request, QWidget *parent)
    : QDialog(parent)
    , m_request(std::move(request))
    , m_from((new TextLabel)->bold()->elided())
    , m_to((new TextLabel)->bold()->elided())
    , m_excludes(new QLineEdit)
    , m_delete(new QCheckBox(tr("Delete what the source does not have")))
    , m_watch(new QCheckBox(tr("Keep watching the source, and sync each change")))
    , m_notice(new Notice(Notice::Form::Page))
    , m_paths(new PathResultView)
    , m_pages(new QStackedWidget)
    , m_summary(new TextLabel({}, Tone::Muted))
{
    setObjectName("syncDialog");
    setWindowTitle(tr("Sync folders"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(780, 560);
    m_excludes->setObjectName("syncExcludeField");
    m_excludes->setAccessibleName(tr("Exclude"));
    m_excludes->setPlaceholderText(tr("Patterns, such as *.log, .git, /build/"));
    m_excludes->setToolTip(
        tr("What matches one of these patterns is neither copied nor deleted. Put commas between them."));
    m_delete->setObjectName("syncDeleteBox");
    m_watch->setObjectName("syncWatchBox");
    m_notice->setObjectName("syncNotice");
    m_summary->setObjectName("syncSummary");
    m_pages->addWidget(m_notice);
    m_pages->addWidget(m_paths);
    auto *swap = new QPushButton(icon("sync"), tr("Other way round"));
    swap->setObjectName("syncSwapButton");
    swap->setAutoDefault(false);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_start = buttons->addButton(tr("Sync"), QDialogButtonBox::AcceptRole);
    m_start->setObjectName("syncStartButton");
    m_cancel = buttons->button(QDialogButtonBox::Cancel);

    auto *ends = new QGridLayout;
    ends->setVerticalSpacing(Metric::step);
    ends->addWidget(new TextLabel(tr("From"), Tone::Muted), 0, 0);
    ends->addWidget(new TextLabel(tr("To"), Tone::Muted), 1, 0);
    ends->addWidget(m_from, 0, 1);
    ends->addWidget(m_to, 1, 1);
    ends->addWidget(swap, 0, 2, 2, 1);
    auto *excludeLabel = new TextLabel(m_excludes->accessibleName(), Tone::Muted);
    excludeLabel->setBuddy(m_excludes);
    ends->addWidget(excludeLabel, 2, 0);
    ends->addWidget(m_excludes, 2, 1, 1, 2);
    ends->setColumnStretch(1, 1);
    auto *bottom = new QHBoxLayout;
    bottom->addWidget(m_summary, 1);
    bottom->addWidget(buttons);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(ends);
    layout->addWidget(m_pages, 1);
    auto *choices = new QVBoxLayout;
    choices->setSpacing(Metric::step);
    choices->addWidget(m_delete);
    choices->addWidget(m_watch);
    layout->addLayout(choices);
    layout->addLayout(bottom);

    connect(swap, &QPushButton::clicked, this, [this] {
        std::swap(m_request.from, m_request.to);
        std::swap(m_request.sources.first(), m_request.destination);
        preview();
    });
    m_typing.setSingleShot(true);
    m_typing.callOnTimeout(this, &SyncDialog::preview);
    connect(m_excludes, &QLineEdit::textChanged, this, [this] {
        m_preview.reset();
        m_start->setEnabled(false);
        m_typing.start(std::chrono::milliseconds(500));
    });
    connect(m_delete, &QCheckBox::toggled, this, &SyncDialog::preview);
    connect(m_watch, &QCheckBox::toggled, this, &SyncDialog::showPreview);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        askPermit(m_request.to->cluster(), Risk::Loss, tr("Sync"), this,
                  [this](const Result<Permit> &permit) { confirm(Consent::of(permit)); });
    });
    preview();
    m_delete->setFocus(); // Not a button, which Enter would press.
}

// Enter in the field asks for the preview. It neither starts a sync that nobody has seen, nor loses the patterns.
void SyncDialog::keyPressEvent(QKeyEvent *event)
{
    if (m_excludes->hasFocus() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        preview();
    else
        QDialog::keyPressEvent(event);
}

Result<Excludes> SyncDialog::typedExcludes() const
{
    QStringList patterns;
    for (const QString &pattern : m_excludes->text().split(u','))
        patterns.append(pattern.trimmed());
    patterns.removeAll(QString());
    return Excludes::from(patterns);
}

void SyncDialog::preview()
{
    m_typing.stop();
    m_from->setText(u"%1: %2"_s.arg(m_request.from->longTitle(), FilePath::display(m_request.sources.first())));
    m_to->setText(u"%1: %2"_s.arg(m_request.to->longTitle(), FilePath::display(m_request.destination)));
    const Result<Excludes> excludes = typedExcludes();
    if (!excludes) {
        m_preview.reset();
        m_summary->clear();
        m_pages->setCurrentWidget(m_notice);
        m_notice->present("failed", Tone::Bad, tr("A pattern is wrong"), excludes.error().message);
        return;
    }
    m_request.sync = SyncOptions{.deleteExtra = m_delete->isChecked(), .dryRun = true, .excludes = *excludes};
    m_preview = std::make_unique<Transfer>(m_request);
    connect(m_preview.get(), &Transfer::stateChanged, this, &SyncDialog::showPreview);
    m_preview->start();
}

void SyncDialog::showPreview()
{
    if (!m_preview)
        return;
    m_preview->answer({Conflict::Replace}); // It changes nothing, so it may look at a pod that has been replaced.
    const CopyResult &result = m_preview->result();
    const bool isReady = m_preview->state() == Transfer::State::Ended && !result.error;
    m_start->setEnabled(isReady && (!result.paths.isEmpty() || m_watch->isChecked()));
    m_pages->setCurrentIndex(isReady && !result.paths.isEmpty() ? 1 : 0);
    // Enter starts only a sync that cannot delete. A file that displaces a whole folder counts as an update.
    (m_delete->isChecked() ? m_cancel : m_start)->setDefault(true);
    m_summary->clear();
    if (result.error) {
        m_notice->present("failed", Tone::Bad, tr("The folders cannot be compared"), result.error->message,
                          result.error->advice);
        m_notice->addButton(tr("Try again"), "retryButton", [this] { preview(); });
        for (const FileSystemPtr &end : {m_request.from, m_request.to})
            awaitRecovery(end->cluster(), *result.error, m_preview.get())->then([this](const Result<Done> &) {
                preview();
            });
    } else if (!isReady) {
        m_notice->present("waiting", Tone::Muted, tr("Comparing the folders…"));
    } else if (result.paths.isEmpty()) {
        m_notice->present("passed", Tone::Good, tr("Nothing differs"));
    } else {
        using Outcome = PathResult::Outcome;
        m_paths->showResult(m_request, result);
        m_summary->setText(tr("%1 to add, %2 to update, %3 to delete; %4 to send")
                               .arg(result.count(Outcome::Copied))
                               .arg(result.count(Outcome::Replaced) + result.count(Outcome::ModeSet))
                               .arg(result.count(Outcome::Deleted))
                               .arg(formatSize(result.bytes)));
    }
}

void SyncDialog::confirm(const Consent &consent)
{
    if (!m_start->isEnabled()) // Something has changed while the guard was asking.
        return;
    CopyRequest request = m_request;
    request.sync->dryRun = false;
    request.sync->approvedDeletions.emplace();
    for (const PathResult &path : m_preview->result().paths) {
        if (m_delete->isChecked()
            && (path.outcome == PathResult::Outcome::Deleted || path.outcome == PathResult::Outcome::Replaced))
            request.sync->approvedDeletions->insert(path.path);
    }
    emit confirmed(request, consent, m_watch->isChecked());
    accept();
}

} // namespace Podhatch
