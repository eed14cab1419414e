#include "core/kinds/datakeys.h"

#include "core/base/boundedtext.h"
#include "core/base/json.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

QList<DataKey> DataKey::allOf(const QJsonObject &object)
{
    QList<DataKey> keys;
    for (const QString &field : {u"data"_s, u"binaryData"_s}) {
        const bool isEncoded = field != "data"_L1 || object[u"kind"] == "Secret"_L1;
        const QJsonObject data = object[field].toObject();
        for (auto entry = data.begin(); entry != data.end(); ++entry) {
            const QByteArray stored = entry.value().toString().toUtf8();
            keys.append({entry.key(), isEncoded ? QByteArray::fromBase64(stored) : stored, field, isEncoded});
        }
    }
    return keys;
}

std::optional<QString> DataKey::text() const
{
    if (value.contains('\0') || !value.isValidUtf8())
        return {};
    return exactText(value);
}

bool DataKey::fitsAnEditor() const
{
    const std::optional<QString> whole = value.size() <= 200'000 ? text() : std::nullopt;
    if (!whole || hasExcessAccents(*whole))
        return false;
    const auto isAltered = [](QChar each) {
        return each != u'\n' && each != u'\t' && (each < u' ' || needsEscape(each));
    };
    return std::ranges::none_of(*whole, isAltered)
        && std::ranges::none_of(QStringView(*whole).split(u'\n'),
                                [](QStringView line) { return line.size() > 10'000; });
}

} // namespace Podhatch
