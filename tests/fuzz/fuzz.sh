#!/usr/bin/env bash
# Fuzzes the capture, lesson and lane-spec readers for $1 seconds. A failing input is saved in build/fuzz.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$root/build/fuzz/corpus"
cd "$root/build/fuzz"

printf 'Application;ProcessID;SwapChainAddress;MsBetweenPresents\r\n"a";1;0x1;1.016,5\nb;2;0;NA\n' >corpus/presentmon
printf 'Application,CPUBusy,CPUWait\na,1.5,2\n' >corpus/busy
printf 'os\nfps,frametime,elapsed\n60,16600,1\n60,16700,16700001\n' >corpus/mangohud
printf 'SwapChainAddress,MsBetweenPresents,PacefireVersion,Segment,TargetFps,limiter\n1,16.6,1,1,60,spin\n1,9,1,2,NA,off\n' >corpus/pacefire
printf 'Application,FrameType,Dropped,FrameTime,DisplayedTime,MsUntilDisplayed,MsAnimationError\na,AMD AFMF,0,9,4,1,NA\na,Application,1,9,NA,NA,1\n' >corpus/display
printf 'Frame, Time (ms)\n1, 0\n2, 16.5\n' >corpus/fraps
printf 'EVENTS,FrameTime,GameThreadTime\n,9,4\n,8,4,6\nEVENTS,FrameTime,GameThreadTime,GPUTime\n[HasHeaderRowAtEnd],1\n' >corpus/unreal
printf 'time,frame_ms,cpu_ms,gpu_ms,note\n,ms\n0:0:1,9,4,5,"a\nb"\n0:0:2,9,4,5\n0:0:3,x\n0:0:4,9,4,5\nTotal,27\n' >corpus/costs
printf 'FrameType,TimeInSeconds,MsBetweenPresents,MsInPresentAPI,MsBetweenDisplayChange\nXeSS,1,5,1,5\n,1.01,5,1,5\n,1.02,900,1,900\n,1.03,10,1,0\n,1.09,10,1,9\n' >corpus/timestamps
printf 'n;dt (us)\n1;16500\n' >corpus/list
printf '{"Info":{"ProcessName":"a"},"Runs":[{"CaptureData":{"MsBetweenPresents":[9,8],"MsBetweenDisplayChange":[9,0],"Dropped":[false,true]}}]}' >corpus/capframex
printf '[[step]]\nquestion="a"\nanswer="{A.frames}"\nclaims.A.frames=[1,2]\n[[step.lane]]\nfps=9\n' >corpus/lesson
printf 'fps=refresh/2,limiter=delay,load-ms=1e1,capture=a,b.csv,stream=2' >corpus/lane

cmake -S "$root" -B tree -G Ninja -DCMAKE_BUILD_TYPE=Fuzz -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_UNITY_BUILD=ON \
    -DCMAKE_CXX_FLAGS='-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all' >/dev/null
cmake --build tree --target readers_fuzz
tree/readers_fuzz corpus -max_total_time="$1" -max_len=600 -timeout=10 -seed=1 -verbosity=0 -print_final_stats=1
