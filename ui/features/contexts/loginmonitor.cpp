#include "ui/features/contexts/loginmonitor.h"

#include "core/base/text.h"
#include "core/terminal/screen.h"
#include "ui/features/contexts/hopprompt.h"
#include "ui/kit/notice.h"
#include "ui/screen/terminalview.h"

#include <QRegularExpression>
#include <QTimer>
#include <QVBoxLayout>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Web addresses become links that show where they go; all else stays text.
QString withLinks(const QString &text)
{
    static const QRegularExpression address(uR"(https?://[^\s<>"']*[^\s<>"'.,;)])"_s);
    QString html;
    qsizetype done = 0;
    for (const auto &match : address.globalMatch(text)) {
        html += text.sliced(done, match.capturedStart() - done).toHtmlEscaped()
              + uR"(<a href="%1">%1</a>)"_s.arg(match.captured().toHtmlEscaped());
        done = match.capturedEnd();
    }
    return "<p style='white-space:pre-wrap'>"_L1 + html + text.sliced(done).toHtmlEscaped() + "</p>"_L1;
}

} // namespace

class LoginMonitor::Run : public Notice
{
public:
    Run(LoginMonitor &monitor, Desk &desk, int id, QString command, bool hasTerminal)
        : Notice(Form::Banner)
        , m_desk(desk)
        , m_host(desk.workspace().plugins())
        , m_id(id)
        , m_command(std::move(command))
        , m_hasTerminal(hasTerminal)
    {
        setObjectName("loginBanner");
        monitor.layout()->addWidget(this);
        present("waiting", Tone::Accent, LoginMonitor::tr("Logging in with \"%1\"…").arg(m_command));
        hide();
        m_words->setObjectName("loginOutput");
        m_words->setTextFormat(Qt::RichText);
        m_words->setTextInteractionFlags(Qt::TextBrowserInteraction);
        m_words->setOpenExternalLinks(true);
        m_words->setWordWrap(true);
        m_words->setMinimumWidth(80);
        setExtra(m_words);
        m_words->hide();
        if (hasTerminal)
            addButton(LoginMonitor::tr("Open terminal"), "loginTerminalButton", [this] { openTerminal(); });
        addButton(LoginMonitor::tr("Cancel"), "loginCancelButton", [this] { emit m_host.cancelled(m_id); });
        QTimer::singleShot(700, this, &QWidget::show);

        connect(&m_screen, &Screen::input, this, [this](const QByteArray &bytes) { emit m_host.typed(m_id, bytes); });
        // A line left unfinished for a moment is a question.
        m_question.setSingleShot(true);
        m_question.setInterval(400);
        m_question.callOnTimeout(this, [this] {
            if (m_hasTerminal && m_screen.cursor().column > 0 && !m_offeredTerminal)
                openTerminal();
        });
    }

    ~Run() override { delete m_terminal; }

    void print(const QByteArray &output)
    {
        m_screen.feed(output);
        m_question.start();
        m_output = QByteArray(m_output + output).right(4000);
        const QStringList lines = withoutEscapes(m_output).split(u'\n', Qt::SkipEmptyParts);
        m_words->setText(withLinks(lines.mid(std::max<qsizetype>(lines.size() - 6, 0)).join(u'\n')));
        m_words->show();
        show();
    }

    void openTerminal()
    {
        m_offeredTerminal = true;
        if (!m_terminal) {
            m_terminal = new TerminalView(m_screen, m_desk, {TerminalView::commands()});
            connect(m_terminal, &TerminalView::resized, this,
                    [this](QSize cells) { emit m_host.resized(m_id, cells); });
        }
        m_desk.openTab(m_terminal, "lock", LoginMonitor::tr("Login: %1").arg(m_command.section(u'/', -1)));
    }

private:
    Desk &m_desk;
    PluginHost &m_host;
    int m_id;
    QString m_command;
    bool m_hasTerminal;
    bool m_offeredTerminal = false;
    QLabel *m_words = new QLabel;
    QByteArray m_output;
    Screen m_screen;
    QPointer<TerminalView> m_terminal;
    QTimer m_question;
};

LoginMonitor::LoginMonitor(Desk &desk, QWidget *parent)
    : QWidget(parent)
{
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    const PluginHost &host = desk.workspace().plugins();
    connect(&host, &PluginHost::started, this,
            [this, &desk](int id, const QString &command, bool hasTerminal, bool needsTerminal) {
                auto *run = new Run(*this, desk, id, command, hasTerminal);
                m_runs.insert(id, run);
                if (hasTerminal && needsTerminal)
                    run->openTerminal();
            });
    connect(&host, &PluginHost::printed, this, [this](int id, const QByteArray &output) {
        if (Run *run = m_runs.value(id))
            run->print(output);
    });
    connect(&host, &PluginHost::finished, this, [this](int id) { delete m_runs.take(id); });
    connect(&HopQuestions::instance(), &HopQuestions::asked, this, [this, layout](const HopQuestion &question) {
        m_prompts.insert(question.id, HopPrompt::put(question, *layout));
    });
    connect(&HopQuestions::instance(), &HopQuestions::withdrawn, this, [this](int id) { delete m_prompts.take(id); });
}

} // namespace Podhatch
