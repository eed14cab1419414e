#include "core/base/boundedtext.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/operations/keyedit.h"
#include "ui/commands/commandids.h"
#include "ui/commands/confirmchange.h"
#include "ui/commands/confirmdialog.h"
#include "ui/commands/desk.h"
#include "ui/kit/theme.h"

#include <QComboBox>
#include <QPlainTextEdit>

namespace Podhatch {

namespace {

Changing::Work askForValue(ConfirmDialog &dialog, const QList<DataKey> &keys, int first, const QString &version)
{
    auto *chooser = new QComboBox;
    chooser->setObjectName("keyChooser");
    chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const DataKey &key : keys)
        chooser->addItem(printable(bounded(key.name, 260)));
    chooser->setCurrentIndex(first);

    auto *field = new QPlainTextEdit;
    field->setObjectName("keyValueField");
    field->setFont(fixedFont());
    field->setTabChangesFocus(true);
    field->setMinimumWidth(400);
    field->setInputMethodHints(Qt::ImhSensitiveData | Qt::ImhMultiLine);
    const auto load = [keys, field](int index) { field->setPlainText(keys.at(index).text().value_or(QString())); };
    load(first);
    QObject::connect(chooser, &QComboBox::currentIndexChanged, field, load);
    // Choosing another key would lose what has been typed.
    QObject::connect(field, &QPlainTextEdit::modificationChanged, chooser, &QWidget::setDisabled);

    dialog.setConsequence(Tr::tr("A running container sees a new value in a mounted file after a while, and in a "
                                 "variable only when it starts again."));
    dialog.addField(Tr::tr("&Key"), chooser);
    dialog.addField(Tr::tr("&Value"), field);
    return [keys, version, chooser, field](const Permit &permit, QObject *owner) {
        DataKey key = keys.at(chooser->currentIndex());
        // toPlainText() would change no-break spaces.
        key.value = field->document()
                        ->toRawText()
                        .replace(QChar::ParagraphSeparator, u'\n')
                        .replace(QChar::LineSeparator, u'\n')
                        .toUtf8();
        return storeKey(permit, key, version, owner);
    };
}

void offerKeysOf(Desk &desk, const Subject &subject, const QJsonObject &json)
{
    const QString name = subject.objects.first().text();
    if (json[u"immutable"].toBool()) {
        desk.warn({Error::Kind::Invalid, Tr::tr("%1 is immutable, so its keys cannot be changed.").arg(name)});
        return;
    }
    QList<DataKey> keys = DataKey::allOf(json);
    keys.removeIf([](const DataKey &key) { return !key.fitsAnEditor(); });
    const auto first =
        subject.dataKey.isEmpty() ? keys.begin() : std::ranges::find(keys, subject.dataKey, &DataKey::name);
    if (first == keys.end()) {
        desk.warn({Error::Kind::Invalid, Tr::tr("%1 has no such key with plain text in it.").arg(name),
                   Tr::tr("Edit its YAML instead.")});
        return;
    }
    const QString version = json[u"metadata"][u"resourceVersion"].toString();
    const int index = int(first - keys.begin());
    const auto prepare = [keys, version, index](ConfirmDialog &dialog, const QList<ObjectRef> &) {
        return askForValue(dialog, keys, index, version);
    };
    confirmChange({keyEditOf, Tr::tr("Edit a key of %1"), Tr::tr("Save"), prepare}, desk, subject);
}

// The dialog starts from the object as it is now, and saves only over that.
void editKeyOf(Desk &desk, const Subject &subject)
{
    fetchObject(subject.objects.first(), &desk)->then([&desk, subject](const Result<QJsonObject> &json) {
        if (json)
            offerKeysOf(desk, subject, *json);
        else
            desk.warn(json.error());
    });
}

} // namespace

Command editKeyCommand()
{
    return {
        .id = CommandId::editKey,
        .scope = Scope::Objects,
        .text = Tr::tr("Edit a key…"),
        .icon = "edit",
        .appliesTo = [](const ResourceKind &kind) { return kind.is(u"configmaps") || kind.is(u"secrets"); },
        .needs = Need::Single,
        .run = editKeyOf,
    };
}

} // namespace Podhatch
