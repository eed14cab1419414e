#include "ui/features/preferences/preferencesdialog.h"

#include "core/config/settings.h"
#include "core/exec/debugcontainer.h"
#include "ui/kit/widgets.h"
#include "ui/screen/terminallook.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPushButton>
#include <QStyleHints>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QStringList appearanceNames()
{
    return {u"system"_s, u"light"_s, u"dark"_s};
}

Appearance appearanceIn(const Settings &settings)
{
    return Appearance(std::max<qsizetype>(appearanceNames().indexOf(settings.value(u"appearance").toString()), 0));
}

} // namespace

void followAppearance(Settings &settings, QObject *owner)
{
    const auto apply = [&settings] { applyAppearance(appearanceIn(settings)); };
    apply();
    QObject::connect(&settings, &Settings::changed, owner, [apply](const QString &key) {
        if (key == "appearance"_L1)
            apply();
    });
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, owner, apply);
#endif
}

PreferencesDialog::PreferencesDialog(Settings &settings, QWidget *parent)
    : QDialog(parent)
{
    setObjectName("preferencesDialog");
    setWindowTitle(tr("Preferences"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(460);
    auto *form = new QFormLayout(this);
    form->setHorizontalSpacing(6 * Metric::step);
    form->setVerticalSpacing(2 * Metric::step);
    const auto addHeading = [form](const QString &text) {
        TextLabel *heading = (new TextLabel(text))->bold();
        heading->setContentsMargins(0, form->rowCount() == 0 ? 0 : 12, 0, 0);
        form->addRow(heading);
    };

    addHeading(tr("Window"));
    auto *appearance = new QComboBox;
    appearance->setObjectName("appearanceChooser");
    appearance->addItems({tr("Follow the system"), tr("Light"), tr("Dark")});
    appearance->setCurrentIndex(int(appearanceIn(settings)));
    form->addRow(tr("&Appearance"), appearance);
    connect(appearance, &QComboBox::activated, this,
            [&settings](int index) { settings.set(u"appearance"_s, appearanceNames().at(index)); });

    addHeading(tr("Terminal"));
    TerminalLookDialog::addFields(form, settings);

    addHeading(tr("Containers without a shell"));
    auto *image = new QLineEdit(settings.value(u"debugImage").toString());
    image->setObjectName("defaultDebugImageField");
    image->setPlaceholderText(defaultDebugImage);
    form->addRow(tr("&Debug image"), image);
    connect(image, &QLineEdit::textEdited, this, [&settings](const QString &text) {
        settings.set(u"debugImage"_s, text.trimmed().isEmpty() ? defaultDebugImage : text.trimmed());
    });

    addHeading(tr("Connections"));
    auto *links = new QHBoxLayout;
    links->setSpacing(8);
    form->addRow(links);
    for (const auto &[text, request] : {std::pair(tr("&Proxy settings…"), &PreferencesDialog::proxySettingsRequested),
                                        {tr("&Kubeconfig files…"), &PreferencesDialog::kubeConfigsRequested}}) {
        auto *button = new QPushButton(text);
        button->setAutoDefault(false);
        links->addWidget(button);
        connect(button, &QPushButton::clicked, this, &QDialog::accept);
        connect(button, &QPushButton::clicked, this, request);
    }
    links->addStretch();

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->setContentsMargins(0, 12, 0, 0);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace Podhatch
