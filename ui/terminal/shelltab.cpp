#include "ui/terminal/shelltab.h"

#include "ui/connection/problemnotice.h"
#include "ui/terminal/terminalview.h"

#include <QVBoxLayout>

namespace Podhatch {

ShellTab::ShellTab(Workspace &workspace, ClusterPtr cluster, ContainerRef container, QByteArray folder, QWidget *parent)
    : QWidget(parent)
    , m_cluster(std::move(cluster))
    , m_container(std::move(container))
    , m_folder(std::move(folder))
    , m_notice(new ProblemNotice(workspace, Notice::Form::Banner))
    , m_view(new TerminalView(m_screen))
{
    m_notice->setObjectName("shellNotice");
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_notice);
    layout->addWidget(m_view, 1);
    setFocusProxy(m_view);

    connect(m_notice, &ProblemNotice::retryRequested, this, &ShellTab::start);
    connect(m_view, &TerminalView::resized, this, [this](QSize cells) {
        if (m_session)
            m_session->resize(cells);
    });
    start();
}

ShellTab::~ShellTab()
{
    delete m_view; // It borrows the screen.
}

void ShellTab::start()
{
    m_notice->hide();
    m_view->setFocus();
    m_session = std::make_unique<ShellSession>(m_cluster, m_container, m_folder, m_screen);

    // Only a slow start is worth a banner, as the banner resizes the terminal.
    auto *slow = new QTimer(m_session.get());
    slow->setSingleShot(true);
    slow->callOnTimeout(this, [this] {
        m_notice->present("waiting", Tone::Accent, {}, tr("Connecting to %1…").arg(m_container.text()));
    });
    slow->start(600);

    connect(m_session.get(), &ShellSession::started, this, [this, slow] {
        slow->stop();
        m_notice->hide();
    });
    connect(m_session.get(), &ShellSession::exited, this, [this, slow](int status) {
        slow->stop();
        ended();
        m_notice->present("info", status == 0 ? Tone::Accent : Tone::Warning, {},
                          tr("The shell exited with status %1.").arg(status));
        m_notice->addButton(tr("New shell"), "retryButton", [this] { start(); });
    });
    connect(m_session.get(), &ShellSession::failed, this, [this, slow](const Error &error) {
        slow->stop();
        ended();
        m_notice->presentError(error, m_cluster, m_container,
                               error.kind == Error::Kind::ConnectionLost ? tr("Reconnect") : QString());
    });
}

void ShellTab::ended()
{
    m_session.release()->deleteLater();
    m_screen.reset();
    if (m_screen.cursor().column > 0)
        m_screen.feed("\r\n");
}

} // namespace Podhatch
