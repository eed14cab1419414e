#include "ui/features/help/aboutdialog.h"

#include "core/workspace/workspace.h"
#include "ui/kit/highlighter.h"
#include "ui/kit/widgets.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QPushButton>
#include <QSslSocket>

using namespace Qt::StringLiterals;

namespace Podhatch {

AboutDialog::AboutDialog(const Workspace &workspace, QWidget *parent)
    : QDialog(parent)
{
    setObjectName("aboutDialog");
    setWindowTitle(tr("About Podhatch"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(480);
    const QString title = u"Podhatch " PODHATCH_VERSION ""_s;
    const QList<std::pair<QString, QString>> facts{
        {u"Qt"_s, u"%1 (%2)"_s.arg(QLatin1String(qVersion()), QGuiApplication::platformName())},
        {u"TLS"_s, QSslSocket::sslLibraryVersionString()},
        {tr("Highlighter"), Highlighter::engine()},
        {tr("System"), u"%1, %2"_s.arg(QSysInfo::prettyProductName(), QSysInfo::currentCpuArchitecture())},
        {tr("Settings"), workspace.settingsFolder()},
    };

    auto *words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget((new TextLabel(title))->bold(1.5));
    words->addWidget(new TextLabel(tr("A desktop console for Kubernetes pods"), Tone::Muted));
    auto *head = new QHBoxLayout;
    head->setSpacing(4 * Metric::step);
    head->addWidget(new IconLabel(56, icon("podhatch")));
    head->addLayout(words, 1);
    words->setAlignment(Qt::AlignVCenter);

    auto *form = new QFormLayout;
    form->setHorizontalSpacing(6 * Metric::step);
    QStringList report{title};
    for (const auto &[name, value] : facts) {
        form->addRow(new TextLabel(name, Tone::Muted), (new TextLabel(value))->paragraph());
        report.append(name + ": "_L1 + value);
    }

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton *copy = buttons->addButton(tr("Copy the details"), QDialogButtonBox::ActionRole);
    copy->setObjectName("copyDetailsButton");
    connect(copy, &QPushButton::clicked, this, [report] { QGuiApplication::clipboard()->setText(report.join(u'\n')); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(4 * Metric::step);
    layout->addLayout(head);
    layout->addLayout(form);
    layout->addWidget(
        (new TextLabel(tr("Podhatch is under the MIT licence. It uses Qt under the GNU LGPL, version 3."), Tone::Muted))
            ->paragraph());
    layout->addWidget(buttons);
    form->setVerticalSpacing(2 * Metric::step);
}

} // namespace Podhatch
