#include "ui/features/compare/filecomparetab.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "ui/kit/diffview.h"
#include "ui/kit/focus.h"
#include "ui/kit/toolrow.h"
#include "ui/views/problemnotice.h"

#include <QBoxLayout>
#include <QFileDialog>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// The likely one has the same name, in the other pane.
void askForLocalFile(Desk &desk, const Subject &subject)
{
    const FileSystemPtr system = subject.files.system;
    const QByteArray path = subject.files.paths.first();
    const FileSelection &other = subject.otherFolder;
    const bool isBeside = other.system && other.system->isLocal() && !other.paths.first().isEmpty();
    const QString name = FilePath::display(FilePath::name(path));
    auto *dialog = new QFileDialog(desk.windowFor(subject), Tr::tr("Compare %1 with").arg(name),
                                   isBeside ? QFile::decodeName(other.paths.first()) : QDir::homePath());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->selectFile(name);
    QObject::connect(dialog, &QFileDialog::fileSelected, &desk, [&desk, system, path, name](const QString &local) {
        const ClusterPtr cluster = system->cluster();
        desk.openTab(
            new FileCompareTab(desk, system, path, QFile::encodeName(local)), "compare",
            cluster ? u"%1 · %2"_s.arg(name, printable(cluster->id().name)) : name,
            Tr::tr("%1 of %2\ncompared with %3").arg(FilePath::display(path), system->longTitle(), printable(local)));
    });
    dialog->open();
}

} // namespace

Command compareFileCommand()
{
    return {
        .id = "files.compare",
        .scope = Scope::Files,
        .text = Tr::tr("Compare with a local file…"),
        .icon = "compare",
        .keys = "Alt+D",
        .submenu = Tr::tr("Examine"),
        .needs = Need::File,
        .run = askForLocalFile,
    };
}

FileCompareTab::FileCompareTab(Desk &desk, FileSystemPtr system, QByteArray path, QByteArray localPath)
    : m_system(std::move(system))
    , m_path(std::move(path))
    , m_localPath(std::move(localPath))
    , m_page(new ProblemNotice(desk, Notice::Form::Page))
    , m_diff(new DiffView)
    , m_pages(new PageStack)
{
    setObjectName("fileCompareTab");
    m_page->setObjectName("comparePage");
    m_diff->setObjectName("compareDiff");
    m_diff->setAccessibleName(tr("Differences"));
    m_pages->addWidget(m_page);
    m_pages->addWidget(m_diff);
    setFocusProxy(m_pages);
    const Command again{.id = "compare.reload",
                        .scope = Scope::Manifest,
                        .text = tr("Load again"),
                        .icon = "refresh",
                        .keys = "Ctrl+R",
                        .button = "compareReloadButton",
                        .run = on<FileCompareTab>([](FileCompareTab &tab) { tab.compare(); })};
    const auto *actions = new ActionSet(desk, CommandList{CommandGroup{again}}, this);
    actions->addToMenuOf(*m_diff);

    auto *sides = new QHBoxLayout(new QWidget);
    sides->setContentsMargins(2 * Metric::step, 0, 2 * Metric::step, 0);
    sides->setSpacing(4 * Metric::step);
    sides->addWidget(
        (new TextLabel(u"− %1: %2"_s.arg(m_system->title(), FilePath::display(m_path)), Tone::Bad))->elided());
    sides->addWidget((new TextLabel(u"+ "_s + FilePath::display(m_localPath), Tone::Good))->elided());
    sides->addStretch();
    auto *bar = new ToolRow;
    bar->add(sides->parentWidget(), 1);
    actions->addButtonsTo(*bar);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(bar);
    layout->addWidget(m_pages, 1);

    for (const auto signal : {&ProblemNotice::retryRequested, &ProblemNotice::worthRetrying})
        connect(m_page, signal, this, &FileCompareTab::compare);
    compare();
}

Subject FileCompareTab::subject() const
{
    return Subject::of(m_system, FilePath::parent(m_path));
}

void FileCompareTab::compare()
{
    const FocusKeeper keeper(*this);
    delete m_comparing;
    m_diff->clear();
    m_page->present("waiting", Tone::Muted, tr("Comparing…"));
    m_pages->setCurrentWidget(m_page);
    m_comparing = compareFiles(m_system, m_path, m_localPath, this)->then([this](const Result<FileComparison> &found) {
        m_comparing.clear();
        if (found)
            present(*found);
        else
            m_page->presentError(found.error(), m_system->cluster(), subject().containers.value(0));
    });
}

void FileCompareTab::present(const FileComparison &comparison)
{
    const FocusKeeper keeper(*this);
    const QString sizes = tr("They hold %L1 and %L2 bytes.").arg(comparison.sizeBefore).arg(comparison.sizeAfter);
    switch (comparison.verdict) {
    case FileComparison::Verdict::Same:
        m_page->present("passed", Tone::Good, tr("They are the same"),
                        tr("Both hold the same %1.").arg(formatSize(comparison.sizeBefore)));
        break;
    case FileComparison::Verdict::Lines:
        m_diff->showParts({DiffView::Part{{}, comparison.lines}});
        m_pages->setCurrentWidget(m_diff);
        break;
    case FileComparison::Verdict::Spelling:
        m_page->present("compare", Tone::Warning, tr("They differ"),
                        tr("Their lines read the same, but the line endings or the encodings differ."), sizes);
        break;
    case FileComparison::Verdict::Binary:
        m_page->present("compare", Tone::Warning, tr("They differ"),
                        tr("They are not both text, so no lines are shown."), sizes);
        break;
    case FileComparison::Verdict::TooLarge:
        m_page->present("compare", Tone::Warning, tr("They differ"),
                        tr("Lines are shown only for files of up to %1 and %L2 lines.")
                            .arg(formatSize(FileComparison::largestText))
                            .arg(FileComparison::mostLines),
                        sizes);
        break;
    }
}

} // namespace Podhatch
