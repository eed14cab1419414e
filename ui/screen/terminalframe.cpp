#include "ui/screen/terminalframe.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/terminal/screensearch.h"
#include "ui/kit/notice.h"
#include "ui/screen/terminalview.h"

#include <QFileDialog>
#include <QPushButton>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

CommandGroup TerminalFrame::commands()
{
    const CommandGroup own{
        {.id = "terminal.find",
         .scope = Scope::Terminal,
         .text = tr("Find…"),
         .keys = "Ctrl+Shift+F",
         .run = on<TerminalFrame>([](TerminalFrame &frame) { frame.m_find->open(); })},
        {.id = "terminal.save",
         .scope = Scope::Terminal,
         .text = tr("Save output…"),
         .keys = "Ctrl+Shift+S",
         .run = on<TerminalFrame>([](TerminalFrame &frame) { frame.saveOutput(); })},
    };
    return TerminalView::commands() + own;
}

TerminalFrame::TerminalFrame(Screen &screen, Desk &desk, const CommandList &offered, QString name)
    : m_screen(screen)
    , m_name(std::move(name))
    , m_prompt(new Notice(Notice::Form::Banner))
    , m_view(new TerminalView(screen, desk, offered))
    , m_find(new FindBar(FindBar::Step::Previous))
{
    m_prompt->setObjectName("shellPrompt");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_prompt);
    layout->addWidget(m_view, 1);
    layout->addWidget(m_find);

    Settings &settings = desk.workspace().settings();
    const auto applyLook = [this, &settings] { m_view->setLook(TerminalLook::from(settings)); };
    connect(&settings, &Settings::changed, this, applyLook);
    applyLook();
    m_view->setPasteGuard([this](const QString &text) { return allowPaste(text); });
    connect(m_find, &FindBar::searched, this, &TerminalFrame::find);
    connect(m_find, &FindBar::closed, m_view, qOverload<>(&QWidget::setFocus));
}

bool TerminalFrame::allowPaste(const QString &text)
{
    const QStringList lines = QString(text).replace("\r\n"_L1, "\n"_L1).replace(u'\r', u'\n').split(u'\n');
    if (lines.size() < 2 || (m_isPasteBracketed ? m_isPasteBracketed() : m_screen.bracketsPaste()))
        return true;
    const qsizetype count = lines.size() - (lines.last().isEmpty() ? 1 : 0);
    m_prompt->present("warning", Tone::Warning,
                      count == 1 ? tr("Paste this line and run it?") : tr("Paste %L1 lines?").arg(count),
                      tr("The program takes them as typed, so each line may run at once."),
                      printable(lines.first().left(100)) + (count > 1 ? u" …"_s : QString()));
    const auto dismiss = [this] {
        m_view->setFocus();
        m_prompt->hide();
    };
    QPushButton *paste = m_prompt->addButton(tr("Paste"), "pasteButton", [this, text, dismiss] {
        dismiss();
        m_view->enter([text](Screen &screen) { screen.paste(text); });
    });
    m_prompt->addButton(tr("Cancel"), "dismissButton", dismiss);
    paste->setFocus();
    return false;
}

// The newest output is the most wanted, so a search starts at the end.
void TerminalFrame::find(FindBar::Step step)
{
    const Selection &current = m_view->selection();
    CellPosition from = current.isEmpty() ? CellPosition{m_screen.endLine(), 0} : current.from();
    from.column += step == FindBar::Step::Here ? 1 : 0;
    const Selection found =
        findInScreen(m_screen, m_find->text(), m_find->caseSensitivity(), from, step == FindBar::Step::Next);
    m_find->setFound(!found.isEmpty());
    m_view->select(found);
    if (!found.isEmpty())
        m_view->scrollTo(found.from().line);
}

void TerminalFrame::saveOutput()
{
    auto *dialog =
        new QFileDialog(this, tr("Save output"), QDir::home().filePath(QString(m_name).remove(u'/') + ".txt"_L1));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString &path) {
        QByteArray text = m_screen.allText().toUtf8();
        while (text.endsWith("\n\n"))
            text.chop(1);
        runOnWorker<Done>(this, [path, text](Worker &) {
            return writeAtomically(path, text);
        })->then([this](const Result<Done> &saved) {
            if (saved)
                return;
            m_prompt->present("failed", Tone::Bad, {}, saved.error().text());
            m_prompt->addDismissButton();
        });
    });
    dialog->open();
}

} // namespace Podhatch
