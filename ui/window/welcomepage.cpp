#include "ui/window/welcomepage.h"

#include "ui/commands/commandids.h"
#include "ui/features/clusters/proxychooser.h"
#include "ui/kit/notice.h"

#include <QBoxLayout>
#include <QPushButton>

namespace Podhatch {

WelcomePage::WelcomePage(Desk &desk, QWidget *parent)
    : QWidget(parent)
    , m_desk(desk)
    , m_notice(new Notice(Notice::Form::Page))
{
    m_notice->setObjectName("welcomePage");
    m_notice->present("waiting", Tone::Muted, tr("Reading your kubeconfig…"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_notice, 1);
}

// Most starts go straight to a table, and never need it.
void WelcomePage::addHeader()
{
    auto *header = new QHBoxLayout;
    header->setContentsMargins(4 * Metric::step, 10, 4 * Metric::step, 10);
    header->addStretch();
    header->addWidget(new ProxyChooser(m_desk));
    static_cast<QBoxLayout *>(layout())->insertLayout(0, header);
}

void WelcomePage::present(const Error &reason)
{
    if (!findChild<ProxyChooser *>())
        addHeader();
    const KubeConfigStore &store = m_desk.workspace().kubeConfigs();
    const KubeConfig &config = store.config();
    if (!config.problems.isEmpty()) {
        m_notice->present("failed", Tone::Bad, tr("The kubeconfig cannot be read"), config.problems.first().text(),
                          tr("Podhatch loads it again as soon as it changes."));
    } else if (config.contexts.isEmpty()) {
        m_notice->present(
            "podhatch", Tone::Accent, tr("Welcome to Podhatch"),
            tr("No kubeconfig with a context was found. Podhatch looked in:\n%1").arg(config.searched.join(u'\n')),
            tr("Open or paste a kubeconfig, or drop one on this window. One that appears in those places loads by "
               "itself."));
    } else {
        m_notice->present("podhatch", Tone::Accent, tr("Choose a context"), reason.message);
    }

    QList<QPushButton *> buttons;
    const auto offer = [&](const QString &text, const char *objectName, const char *command) {
        buttons.append(
            m_notice->addButton(text, objectName, [this, command] { m_desk.run(command, Subject().from(window())); }));
    };
    if (!config.contexts.isEmpty())
        offer(tr("Choose a context"), "chooseContextButton", CommandId::switchContext);
    offer(tr("Open a kubeconfig…"), "openKubeConfigButton", CommandId::addKubeConfig);
    if (config.contexts.isEmpty()) {
        offer(tr("Paste one…"), "pasteKubeConfigButton", CommandId::pasteKubeConfig);
        offer(tr("Set a proxy…"), "proxySettingsButton", CommandId::proxySettings);
    }
    if (!store.addedFiles().isEmpty())
        offer(tr("Kubeconfig files…"), "kubeConfigsButton", CommandId::kubeConfigs);
    setFocusProxy(buttons.first());
}

} // namespace Podhatch
