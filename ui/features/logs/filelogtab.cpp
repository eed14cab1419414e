#include "ui/features/logs/filelogtab.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/filetools/tailreader.h"
#include "ui/features/logs/logclusterbar.h"
#include "ui/features/logs/logpane.h"
#include "ui/features/logs/logview.h"
#include "ui/kit/focus.h"
#include "ui/views/problemnotice.h"

#include <QComboBox>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

void followFile(Desk &desk, const Subject &subject)
{
    const FileSystemPtr system = subject.files.system;
    const QByteArray path = subject.files.paths.first();
    QString title = FilePath::display(FilePath::name(path));
    if (const ClusterPtr cluster = system->cluster())
        title += u" · "_s + printable(cluster->id().name);
    desk.openTab(new FileLogTab(desk, system, path), "logs", title,
                 FilePath::display(path) + u'\n' + system->longTitle());
}

} // namespace

Command followFileCommand()
{
    return {
        .id = "files.follow",
        .scope = Scope::Files,
        .text = Tr::tr("Follow as a log"),
        .icon = "logs",
        .keys = "Alt+L",
        .submenu = Tr::tr("Examine"),
        .needs = Need::File,
        .run = followFile,
    };
}

FileLogTab::FileLogTab(Desk &desk, FileSystemPtr system, QByteArray path, QWidget *parent)
    : LogFrame(desk, parent)
    , m_system(std::move(system))
    , m_path(std::move(path))
    , m_range(new QComboBox)
{
    setObjectName("fileLogTab");
    m_range->setObjectName("logRange");
    m_range->setAccessibleName(tr("How far back"));
    for (const qint64 bytes : {qint64(1) << 20, qint64(16) << 20, TailReader::farthestBack})
        m_range->addItem(tr("Last %1 MiB").arg(bytes >> 20), bytes);
    for (const char *id : {"logs.previous", "logs.contexts"})
        m_actions->action(id)->setVisible(false);
    arrange({m_range}, nullptr);

    connect(m_range, &QComboBox::activated, this, &FileLogTab::restart);
    connect(&m_document, &LogDocument::changed, this, &FileLogTab::updateStatus);
    for (const ProblemNotice *notice : {m_banner, m_page}) {
        for (const auto signal : {&ProblemNotice::retryRequested, &ProblemNotice::worthRetrying})
            connect(notice, signal, this, [this] { m_tail->retry(); });
    }
    restart();
}

Subject FileLogTab::subject() const
{
    return Subject::of(m_system, FilePath::parent(m_path));
}

void FileLogTab::updateLabels()
{
    m_document.setPrefix({m_times->isChecked(), {}});
}

// Never the file's own name, which saving would replace with the lines shown.
QString FileLogTab::nameToSave() const
{
    return FilePath::display(FilePath::name(m_path)) + ".txt"_L1;
}

void FileLogTab::restart()
{
    m_tail = std::make_unique<FileTail>(m_document, m_system, m_path, m_range->currentData().toLongLong());
    connect(m_tail.get(), &FileTail::stateChanged, this, &FileLogTab::updateStatus);
    m_document.clear();
    m_pane->view().setFollowing(true);
}

void FileLogTab::updateStatus()
{
    const WatchState &state = m_tail->state();
    const bool isAboutFile = state.error && state.error->concernsOnePath();
    m_status->setText((counts() << (isAboutFile ? tr("waiting") : wordForLog(state.phase))).join(u" · "_s));
    const bool hasLines = m_document.buffer().end() > 0;
    if (const std::pair now(state, hasLines); std::exchange(m_shown, now) == now)
        return;

    reportConnection(*this, state.error && !isAboutFile ? TabConnection::Dead : TabConnection::Usual);
    const FocusKeeper keeper(*this);
    showLines(hasLines);
    m_banner->hide();
    if (state.error)
        (hasLines ? m_banner : m_page)->presentError(*state.error, m_system->cluster(), subject().containers.value(0));
    else if (state.phase == WatchState::Phase::Loading)
        m_page->present("waiting", Tone::Muted, tr("Opening the file…"));
    else
        m_page->present("logs", Tone::Muted, tr("No lines yet"), tr("New lines appear here as they are written."));
}

} // namespace Podhatch
