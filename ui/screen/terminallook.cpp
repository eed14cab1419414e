#include "ui/screen/terminallook.h"

#include "core/config/settings.h"

#include <QDialogButtonBox>
#include <QFontComboBox>
#include <QFormLayout>
#include <QSpinBox>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int smallestFont = 5;
constexpr int largestFont = 48;

QStringList paletteNames()
{
    return {u"window"_s, u"light"_s, u"dark"_s};
}

} // namespace

TerminalLook TerminalLook::from(const Settings &settings)
{
    const QJsonValue stored = settings.value(u"terminal");
    TerminalLook look;
    look.font = fixedFont(stored[u"font"].toString());
    look.font.setPointSize(std::clamp(stored[u"fontSize"].toInt(look.font.pointSize()), smallestFont, largestFont));
    look.palette = Appearance(std::max<qsizetype>(paletteNames().indexOf(stored[u"palette"].toString()), 0));
    return look;
}

bool TerminalLook::isDark() const
{
    return palette == Appearance::System ? Podhatch::isDark() : palette == Appearance::Dark;
}

void TerminalLookDialog::addFields(QFormLayout *form, Settings &settings)
{
    const TerminalLook look = TerminalLook::from(settings);
    auto *family = new QFontComboBox;
    family->setFontFilters(QFontComboBox::MonospacedFonts);
    family->setEditable(false);
    family->setCurrentFont(look.font);
    auto *size = new QSpinBox;
    size->setObjectName("fontSizeField");
    size->setRange(smallestFont, largestFont);
    size->setValue(look.font.pointSize());
    auto *colours = new QComboBox;
    colours->setObjectName("paletteChooser");
    colours->addItems({tr("As the window"), tr("Light"), tr("Dark")});
    colours->setCurrentIndex(int(look.palette));
    form->addRow(tr("&Font"), family);
    form->addRow(tr("&Size"), size);
    form->addRow(tr("C&olours"), colours);

    const auto store = [&settings](const QString &key, const QJsonValue &value) {
        settings.setEntry(u"terminal"_s, key, value);
    };
    connect(family, &QFontComboBox::currentFontChanged, form,
            [store](const QFont &chosen) { store(u"font"_s, chosen.family()); });
    connect(size, &QSpinBox::valueChanged, form, [store](int points) { store(u"fontSize"_s, points); });
    connect(colours, &QComboBox::activated, form,
            [store](int index) { store(u"palette"_s, paletteNames().at(index)); });
}

TerminalLookDialog::TerminalLookDialog(Settings &settings, QWidget *parent)
    : QDialog(parent)
{
    setObjectName("terminalLookDialog");
    setWindowTitle(tr("Terminal settings"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto *form = new QFormLayout(this);
    addFields(form, settings);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace Podhatch
