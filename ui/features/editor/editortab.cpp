#include "ui/features/editor/editortab.h"

#include "core/cluster/recovery.h"
#include "ui/commands/confirmdialog.h"
#include "ui/features/editor/imageview.h"
#include "ui/kit/codeedit.h"
#include "ui/kit/focus.h"
#include "ui/kit/keyrules.h"
#include "ui/kit/notice.h"
#include "ui/kit/painting.h"
#include "ui/kit/toolrow.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QComboBox>
#include <QPushButton>
#include <QShortcut>
#include <QStackedWidget>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qint64 largestText = qint64(8) << 20;
constexpr qint64 largestImage = qint64(64) << 20;

} // namespace

bool EditorTab::isImage(const QByteArray &path)
{
    return ImageView::formats().contains(path.sliced(path.lastIndexOf('.') + 1).toLower());
}

EditorTab::EditorTab(Desk &desk, const FileSystemPtr &system, const QByteArray &path, QWidget *parent)
    : QWidget(parent)
    , m_file(system, path, isImage(path) ? largestImage : largestText)
    , m_banner(new Notice(Notice::Form::Banner))
    , m_page(new Notice(Notice::Form::Page))
    , m_edit(new CodeEdit)
    , m_image(new ImageView)
    , m_pages(new PageStack)
    , m_find(new FindBar(FindBar::Step::Next))
    , m_status(new TextLabel({}, Tone::Muted))
    , m_actions(new ActionSet(desk, Scope::Editor, this))
{
    m_banner->setObjectName("editorNotice");
    m_page->setObjectName("editorPage");
    m_status->setObjectName("editorStatus");
    m_edit->setAccessibleName(m_file.title());
    m_image->setAccessibleName(m_file.title());
    for (QWidget *page : std::initializer_list<QWidget *>{m_page, m_edit, m_image})
        m_pages->addWidget(page);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(buildBar());
    layout->addWidget(m_banner);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_find);
    setFocusProxy(m_pages);

    connect(&m_file, &RemoteFile::loaded, this, isImage(path) ? &EditorTab::showImage : &EditorTab::showText);
    connect(&m_file, &RemoteFile::loadFailed, this, &EditorTab::showLoadError);
    connect(&m_file, &RemoteFile::saveFailed, this, &EditorTab::showSaveError);
    connect(&m_file, &RemoteFile::saved, this, [this] {
        // More may have been typed meanwhile.
        const Result<QByteArray> now = m_format->save(*m_edit->document());
        m_edit->document()->setModified(!now || *now != m_file.content());
        updateStatus();
        emit saved();
        if (std::exchange(m_closesOnceSaved, false))
            close();
    });
    connect(m_edit, &QPlainTextEdit::modificationChanged, this, &EditorTab::updateStatus);
    connect(m_edit, &QPlainTextEdit::cursorPositionChanged, this, &EditorTab::updateStatus);
    if (const ClusterPtr cluster = system->cluster(); cluster && !isImage(path))
        connect(cluster.get(), &Cluster::marksChanged, this, &EditorTab::followMark);
    m_edit->attach(m_find);
    m_actions->addToMenuOf(*m_edit);
    reload();
}

Subject EditorTab::subject() const
{
    return Subject::of(m_file.system());
}

QWidget *EditorTab::buildBar()
{
    auto *title = (new TextLabel(m_file.title()))->elided();
    title->setToolTip(plainToolTip(m_file.title()));
    title->setContentsMargins(4, 0, 0, 0);
    m_status->setContentsMargins(0, 0, 8, 0);
    auto *bar = new ToolRow;
    bar->add(title, 1);
    bar->add(m_status);
    m_actions->addButtonsTo(*bar);
    return bar;
}

void EditorTab::findSelectedText()
{
    const QString selected = m_edit->textCursor().selectedText();
    m_find->open(selected.contains(QChar::ParagraphSeparator) ? QString() : selected);
}

// The text stays, so that nothing typed is lost.
void EditorTab::followMark()
{
    if (const Result<Done> allowed = subject().cluster->allowChange(); !allowed)
        m_banner->present("lock", Tone::Muted, tr("This file cannot be saved"), allowed.error().message);
    else if (m_banner->tone() == Tone::Muted) // Any other banner asks a question, and stays.
        m_banner->hide();
}

void EditorTab::askToReload()
{
    if (!isWindowModified()) {
        reload();
        return;
    }
    m_banner->present("warning", Tone::Warning, {}, tr("Loading the file again drops your changes."));
    makeDestructive(*m_banner->addButton(tr("Drop my changes"), "reloadButton", [this] { reload(); }));
    focusSoon(m_banner->addDismissButton(tr("Keep editing")));
}

void EditorTab::reload()
{
    m_banner->hide();
    if (!m_format)
        m_page->present("waiting", Tone::Muted, tr("Loading %1…").arg(m_file.name()));
    m_edit->setReadOnly(!m_file.isBusy());
    m_file.load();
    updateStatus();
}

void EditorTab::showText()
{
    showTextAs({});
}

void EditorTab::showTextAs(const QByteArray &encoding)
{
    const int position = m_edit->textCursor().position();
    m_edit->highlightAs({});
    m_edit->setReadOnly(false);
    const Result<TextFormat> format = TextFormat::load(m_file.content(), *m_edit->document(), encoding);
    m_format.reset();
    if (!format) {
        m_edit->clear();
        if (format.error().kind == Error::Kind::Damaged)
            askForEncoding(format.error());
        else
            showLoadError(format.error());
        return;
    }
    m_format = *format;
    m_edit->highlightAs(m_file.name());
    QTextCursor cursor(m_edit->document());
    cursor.setPosition(std::min(position, m_edit->document()->characterCount() - 1));
    m_edit->setTextCursor(cursor);
    m_pages->setCurrentWidget(m_edit);
    updateStatus();
}

// Every load asks, so that a wrong choice can be corrected.
void EditorTab::askForEncoding(const Error &error)
{
    m_page->present("warning", Tone::Warning, tr("Choose the encoding of %1").arg(m_file.name()), error.message,
                    tr("If it is text in another encoding, choose that one. The file is saved in the same encoding."));
    auto *chooser = new QComboBox;
    chooser->setObjectName("encodingChooser");
    chooser->setAccessibleName(tr("Encoding"));
    chooser->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    for (const auto &[name, use] : TextFormat::encodings())
        chooser->addItem(u"%1 (%2)"_s.arg(use, QLatin1String(name)), name);
    chooser->setCurrentIndex(std::max(chooser->findData(m_lastChosenEncoding), 0));
    m_page->setExtra(chooser);
    QPushButton *open = m_page->addButton(tr("Open"), "openWithEncodingButton", [this, chooser] {
        m_lastChosenEncoding = chooser->currentData().toByteArray();
        showTextAs(m_lastChosenEncoding);
        if (m_format)
            m_edit->setFocus();
    });
    new QShortcut(Qt::Key_Return, chooser, open, &QPushButton::click, Qt::WidgetShortcut);
    m_page->addButton(tr("Open in another program"), "otherProgramButton", [this] { emit otherProgramRequested(); });
    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    m_pages->setCurrentWidget(m_page);
    if (hadFocus)
        chooser->setFocus();
    updateStatus();
}

void EditorTab::showImage()
{
    ImageView::decode(m_file.content(), this)->then([this](const Result<QImage> &image) {
        if (!image) {
            showLoadError(image.error());
            return;
        }
        m_image->setImage(*image);
        m_pages->setCurrentWidget(m_image);
        m_status->setText(
            tr("%1 × %2 · %3").arg(image->width()).arg(image->height()).arg(formatSize(m_file.content().size())));
    });
}

void EditorTab::showLoadError(const Error &error)
{
    m_edit->setReadOnly(false);
    Notice *notice = m_format ? m_banner : m_page;
    notice->present("failed", Tone::Bad, tr("%1 cannot be opened").arg(m_file.name()), error.message, error.advice);
    if (error.kind == Error::Kind::Invalid) {
        notice->addButton(tr("Open in another program"), "otherProgramButton",
                          [this] { emit otherProgramRequested(); });
    } else {
        QPushButton *retry = notice->addButton(tr("Try again"), "retryButton", [this] { reload(); });
        awaitRecovery(m_file.system()->cluster(), error, retry)->then([this](const Result<Done> &) {
            if (!isWindowModified())
                reload();
        });
    }
    if (!m_format)
        m_pages->setCurrentWidget(m_page);
    updateStatus();
}

void EditorTab::save()
{
    const Result<QByteArray> content = m_format->save(*m_edit->document());
    m_banner->hide();
    m_edit->setFocus();
    if (content)
        askPermit(m_file.system()->cluster(), Risk::Loss, tr("Save"), this,
                  [this, content](const Result<Permit> &permit) {
                      if (permit)
                          m_file.save(*permit, *content);
                      else
                          showSaveError(permit.error());
                      updateStatus();
                  });
    else
        showSaveError(content.error());
    updateStatus();
}

void EditorTab::showSaveError(const Error &error)
{
    const QString remedy = RemoteFile::remedyFor(error);
    m_closesOnceSaved = false;
    m_banner->present(remedy.isEmpty() ? "failed" : "warning", remedy.isEmpty() ? Tone::Bad : Tone::Warning,
                      tr("Not saved"), error.message, error.advice);
    m_banner->addButton(remedy.isEmpty() ? tr("Try again") : remedy, "saveAnywayButton", [this, error] {
        m_file.agreeTo(error);
        save();
    });
    if (error.kind == Error::Kind::Changed)
        m_banner->addButton(tr("Load theirs, drop mine"), "reloadButton", [this] { reload(); });
    m_banner->addDismissButton(tr("Keep editing"));
    updateStatus();
}

void EditorTab::updateStatus()
{
    setWindowModified(m_format && m_edit->document()->isModified());
    m_actions->action("editor.save")->setEnabled(isWindowModified() && !m_file.isBusy());
    m_actions->action("editor.find")->setEnabled(m_format.has_value());
    if (!m_format) {
        m_status->clear();
        return;
    }
    const QTextCursor cursor = m_edit->textCursor();
    QStringList parts{m_file.isBusy()
                          ? tr("Working…")
                          : tr("Line %1, column %2").arg(cursor.blockNumber() + 1).arg(cursor.positionInBlock() + 1),
                      m_edit->language(), m_format->description()};
    parts.removeAll(QString());
    m_status->setText(parts.join(u" · "_s));
}

void EditorTab::closeEvent(QCloseEvent *event)
{
    if (!isWindowModified())
        return;
    event->ignore();
    m_banner->present("warning", Tone::Warning, {}, tr("Your changes to %1 are not saved.").arg(m_file.name()));
    focusSoon(m_banner->addButton(tr("Save and close"), "saveAndCloseButton", [this] {
        m_closesOnceSaved = true;
        save();
    }));
    m_banner->addButton(tr("Close without saving"), "discardButton", [this] {
        m_edit->document()->setModified(false);
        close();
    });
    m_banner->addDismissButton(tr("Keep editing"));
}

} // namespace Podhatch
