#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace Podhatch {

// The fuzzers' targets on their samples, damaged in ways that a seed decides.
class PropertyTest : public QObject
{
    Q_OBJECT

private slots:
    void holdsForDamagedInput_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; index < FuzzTarget::all().size(); ++index)
            QTest::newRow(FuzzTarget::all()[index].name) << index;
    }

    void holdsForDamagedInput()
    {
        QFETCH(int, index);
        const FuzzTarget &target = FuzzTarget::all()[index];
        QRandomGenerator random(index);
        for (int round = 0; round < 3000; ++round) {
            QByteArray input = target.samples[round % target.samples.size()];
            for (int damage = round / 2 % 6; damage > 0; --damage) {
                const QByteArray other = random.bounded(3) == 0
                                           ? QByteArray(1, char(random.bounded(256)))
                                           : input.mid(random.bounded(input.size() + 1), random.bounded(12));
                input.replace(random.bounded(input.size() + 1), random.bounded(4), other);
            }
            QVERIFY2(target.holds(input), input.toPercentEncoding(" :,{}[]\""));
        }
    }
};

const Suite<PropertyTest> propertySuite;

} // namespace Podhatch

#include "propertytest.moc"
